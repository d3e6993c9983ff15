package io.podium.news.stories.group;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the few stories that are worth comparing, at a cost that does not grow with the window.
 *
 * <p>A key is a leading term, an LSH band or a fingerprint. Each leads to the newest few members that have it, so a common
 * key costs no more than a rare one.
 */
final class StoryIndex {
    private static final int MAX_POSTINGS = 32;
    private static final int MAX_CANDIDATES = 16;
    private static final int CROWD = 6 * MAX_CANDIDATES;

    /** A {@code Member[]}, newest first. Most keys have one member, and hold it without an array. */
    private final Int2ObjectOpenHashMap<Object> postings = new Int2ObjectOpenHashMap<>();

    private long visits;

    void add(StoryMember member, int[] keys) {
        member.keys = keys;
        for (int key : keys) {
            StoryMember[] before = unpack(postings.put(key, member));
            if (before.length > 0) {
                StoryMember[] after = new StoryMember[Math.min(before.length + 1, MAX_POSTINGS)];
                after[0] = member;
                System.arraycopy(before, 0, after, 1, after.length - 1);
                postings.put(key, after);
            }
        }
    }

    /** Members leave oldest first, so this one is the last under each key that still has it. */
    void remove(StoryMember member) {
        for (int key : member.keys) {
            StoryMember[] before = members(key);
            if (before.length > 0 && before[before.length - 1].equals(member)) {
                if (before.length == 1) {
                    postings.remove(key);
                } else {
                    postings.put(key, before.length == 2 ? before[0] : Arrays.copyOf(before, before.length - 1));
                }
            }
        }
    }

    StoryMember[] members(int key) {
        return unpack(postings.get(key));
    }

    private static StoryMember[] unpack(@Nullable Object posting) {
        return posting instanceof StoryMember[] several
                ? several
                : posting instanceof StoryMember one ? new StoryMember[] {one} : new StoryMember[0];
    }

    /** The stories that have most of these keys. A key counts for more the fewer stories have it. */
    List<Story> candidates(int[] keys) {
        // The tally is kept in the stories themselves, which costs far less than a map of them would.
        long firstVisit = visits + 1;
        List<Story> found = new ArrayList<>();
        List<Story> underKey = new ArrayList<>();
        for (int key : keys) {
            visits++;
            underKey.clear();
            for (StoryMember member : members(key)) {
                Story story = member.story;
                if (story.visit < firstVisit) {
                    story.votes = 0;
                    found.add(story);
                }
                if (story.visit < visits) {
                    story.visit = visits;
                    underKey.add(story);
                }
            }
            underKey.forEach(story -> story.votes += 2 * MAX_POSTINGS - underKey.size());
        }
        // Among many, one shared key is chance. Comparing those too would be most of the clusterer's work.
        if (found.size() > CROWD) {
            found.removeIf(story -> story.votes < 2 * MAX_POSTINGS);
        }
        found.sort(Comparator.comparingInt(story -> -story.votes));
        return found.subList(0, Math.min(found.size(), MAX_CANDIDATES));
    }
}
