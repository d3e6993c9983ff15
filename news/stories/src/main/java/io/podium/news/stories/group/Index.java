package io.podium.news.stories.group;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the few stories that are worth comparing, at a cost that does not grow with the window.
 *
 * <p>A key is a leading term, an LSH band or a fingerprint. Members with the same key form a chain, newest first, as
 * positions do in zlib's matcher, and a search follows each chain only so far. Members leave oldest first, so leaving
 * only cuts the tails of chains.
 */
final class Index {
    static final int[] NO_KEYS = {};
    static final @Nullable Member[] NO_MEMBERS = {};

    private static final int MAX_CHAIN = 32;
    private static final int MAX_CANDIDATES = 12;

    private final Int2ObjectOpenHashMap<Member> newest = new Int2ObjectOpenHashMap<>();

    void add(Member member, int[] keys) {
        member.keys = keys;
        member.earlier = new Member[keys.length];
        for (int i = 0; i < keys.length; i++) {
            member.earlier[i] = newest.put(keys[i], member);
        }
    }

    void remove(Member member) {
        for (int key : member.keys) {
            newest.remove(key, member);
        }
        member.keys = NO_KEYS;
        member.earlier = NO_MEMBERS;
    }

    /** The newest members with this key. */
    List<Member> chain(int key) {
        List<Member> chain = new ArrayList<>();
        Member member = newest.get(key);
        while (member != null && member.keys.length > 0 && chain.size() < MAX_CHAIN) {
            chain.add(member);
            int slot = 0;
            while (member.keys[slot] != key) {
                slot++;
            }
            member = member.earlier[slot];
        }
        return chain;
    }

    /** The stories that have most of these keys. A key counts for more the fewer stories have it. */
    List<Story> candidates(int[] keys) {
        Map<Story, Integer> votes = new LinkedHashMap<>();
        for (int key : keys) {
            List<Story> stories =
                    chain(key).stream().map(member -> member.story).distinct().toList();
            stories.forEach(story -> votes.merge(story, 2 * MAX_CHAIN - stories.size(), Integer::sum));
        }
        return votes.entrySet().stream()
                .sorted(Comparator.comparingInt(vote -> -vote.getValue()))
                .limit(MAX_CANDIDATES)
                .map(Map.Entry::getKey)
                .toList();
    }
}
