package io.podium.news.stories.group;

import io.podium.news.stories.text.Wording;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The articles of the last 48 hours and their stories, with the index and the vocabulary that they have built. */
final class Window {
    private static final int QUERY_TERMS = 24;

    /** A story, and how like it something is. */
    record Match(Story story, double likeness) {}

    final Vocabulary vocabulary = new Vocabulary();
    final Index index = new Index();

    private final Deque<Member> oldestFirst = new ArrayDeque<>();
    private final Long2ObjectOpenHashMap<Member> members = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Story> stories = new Long2ObjectOpenHashMap<>();

    int articles() {
        return oldestFirst.size();
    }

    int stories() {
        return stories.size();
    }

    Optional<Member> member(long id) {
        return Optional.ofNullable(members.get(id));
    }

    /** The story with this id, begun if there is none. */
    Story story(long id) {
        return stories.computeIfAbsent(id, absent -> new Story(id));
    }

    void admit(Member member, Wording wording, int[] keys, Story story) {
        vocabulary.learn(wording, story.members.isEmpty() ? null : story.profile(vocabulary));
        story.add(member);
        index.add(member, keys);
        members.put(member.id, member);
        oldestFirst.add(member);
    }

    void move(Member member, Story into) {
        if (!member.story.equals(into)) {
            leave(member);
            into.add(member);
        }
    }

    void expire(long seenBeforeMillis, int capacity) {
        while (!oldestFirst.isEmpty()
                && (articles() > capacity || oldestFirst.getFirst().seenMillis < seenBeforeMillis)) {
            Member member = oldestFirst.removeFirst();
            index.remove(member);
            members.remove(member.id);
            leave(member);
        }
    }

    private void leave(Member member) {
        member.story.remove(member);
        if (member.story.members.isEmpty()) {
            stories.remove(member.story.id);
        }
    }

    Profile profileOf(List<Member> articles) {
        return new Profile(articles, vocabulary);
    }

    double needed() {
        return Likeness.needed(stories());
    }

    /** Among the stories that the keys lead to, the most alike, if it is alike enough. */
    Optional<Match> best(Profile profile, int[] keys, Predicate<Story> allowed) {
        List<Story> candidates = index.candidates(keys).stream()
                .filter(story -> story.members.size() < Clusterer.MAX_STORY_ARTICLES && allowed.test(story))
                .toList();
        List<Likeness> likenesses = candidates.stream()
                .map(story -> profile.compare(story.profile(vocabulary)))
                .toList();
        return IntStream.range(0, candidates.size())
                .mapToObj(i -> new Match(candidates.get(i), likenesses.get(i).score()))
                .max(Comparator.comparingDouble(Match::likeness))
                .filter(match -> match.likeness() >= needed() + Likeness.crowding(likenesses));
    }

    Optional<Match> bestOther(Profile profile, Story own) {
        return best(profile, profile.leadingTerms(QUERY_TERMS), story -> !story.equals(own) && !story.pinned);
    }
}
