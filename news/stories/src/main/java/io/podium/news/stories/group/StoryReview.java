package io.podium.news.stories.group;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One pass over the stories that have changed: each may be split in two, give up articles, and merge with another. What
 * a round changes is looked at again in the next. It goes a story at a time, so new articles need not wait for it.
 */
public final class StoryReview {
    private static final int ROUNDS = 4;
    private static final int BISECTION_STEPS = 3;
    // Undoing takes stronger evidence than doing did, or articles would go back and forth.
    private static final double RELUCTANCE = 0.2;
    /** In a larger story, only so many of the articles that fit worst are asked where they belong. */
    private static final int STRAYS = 16;

    private final ArticleWindow window;
    private final StoryMatcher matcher;
    private final Consumer<GroupingChange> changes;
    private final Deque<Story> waiting;
    private final Set<Story> revised = new LinkedHashSet<>();
    private int round = 1;

    StoryReview(
            ArticleWindow window, StoryMatcher matcher, Collection<Story> stories, Consumer<GroupingChange> changes) {
        this.window = window;
        this.matcher = matcher;
        this.changes = changes;
        this.waiting = new ArrayDeque<>(stories);
    }

    /** Reviews one story. False if none was left. */
    public boolean step() {
        if (waiting.isEmpty() && round < ROUNDS) {
            round++;
            waiting.addAll(revised);
            revised.clear();
        }
        Story story = waiting.poll();
        if (story != null && !story.members.isEmpty() && !story.pinned) {
            if (story.members.size() > 1) {
                giveUpStrays(story);
            }
            if (story.members.size() > 3) {
                split(story);
            }
            merge(story);
        }
        return story != null;
    }

    /** Two-means, from the article that fits worst and the one least like it. */
    private void split(Story story) {
        Map<StoryMember, StoryProfile> own = new LinkedHashMap<>();
        story.members.forEach(member -> own.put(member, window.profileOf(List.of(member))));
        StoryProfile one =
                Collections.min(own.values(), Comparator.comparingDouble(story.profile(window.vocabulary)::closeness));
        StoryProfile other = Collections.min(own.values(), Comparator.comparingDouble(one::closeness));
        List<StoryMember> first = new ArrayList<>();
        List<StoryMember> second = new ArrayList<>();
        for (int step = 0; step < BISECTION_STEPS; step++) {
            first.clear();
            second.clear();
            for (Map.Entry<StoryMember, StoryProfile> member : own.entrySet()) {
                boolean nearerFirst =
                        member.getValue().closeness(one) > member.getValue().closeness(other);
                (nearerFirst ? first : second).add(member.getKey());
            }
            if (first.isEmpty() || second.isEmpty()) {
                return;
            }
            one = window.profileOf(first);
            other = window.profileOf(second);
        }
        if (matcher.logOdds(matcher.part(first, one), matcher.part(second, other)) < StoryMatcher.JOIN - RELUCTANCE) {
            List<StoryMember> leaving = first.size() < second.size() ? first : second;
            Story heir = window.splitFrom(story, leaving.get(0));
            leaving.forEach(member -> move(member, heir));
        }
    }

    /** Each article goes where it is likeliest to belong: with the rest, to another story, or to one of its own. */
    private void giveUpStrays(Story story) {
        for (StoryMember member : worstFitting(story)) {
            List<StoryMember> rest = story.members.stream()
                    .filter(other -> other.fingerprint != member.fingerprint)
                    .toList();
            if (rest.isEmpty()) {
                return;
            }
            // Copies of one text go together, and do not vouch for each other.
            List<StoryMember> copies = story.members.stream()
                    .filter(other -> other.fingerprint == member.fingerprint)
                    .toList();
            StoryMatcher.Group own = matcher.part(copies, window.profileOf(copies));
            double staying = matcher.logOdds(own, matcher.part(rest, window.profileOf(rest))) + RELUCTANCE;
            Optional<Story> better = matcher.best(own, other -> !other.pinned)
                    .filter(match -> match.logOdds() > Math.max(staying, StoryMatcher.JOIN))
                    .map(StoryMatcher.Match::story);
            if (better.isPresent() || staying < StoryMatcher.JOIN) {
                Story into = better.orElseGet(() -> window.splitFrom(story, member));
                copies.forEach(copy -> move(copy, into));
            }
        }
    }

    /** One of each text. Of only two, the older keeps the story's id. */
    private List<StoryMember> worstFitting(Story story) {
        StoryProfile whole = story.profile(window.vocabulary);
        Map<Long, StoryMember> byText = new LinkedHashMap<>();
        StoryProfile.sample(story.members).forEach(member -> byText.putIfAbsent(member.fingerprint, member));
        List<StoryMember> texts = List.copyOf(byText.values());
        if (texts.size() == 2) {
            return texts.subList(1, 2);
        }
        return texts.stream()
                .map(member -> Map.entry(member, whole.closeness(window.profileOf(List.of(member)))))
                .sorted(Map.Entry.comparingByValue())
                .limit(STRAYS)
                .map(Map.Entry::getKey)
                .toList();
    }

    private void move(StoryMember member, Story into) {
        revised.add(member.story);
        revised.add(into);
        window.move(member, into);
        changes.accept(new GroupingChange.ArticleMoved(member.id, into.id));
    }

    /** The larger story keeps its id. */
    private void merge(Story story) {
        Optional<StoryMatcher.Match> best = matcher.best(matcher.whole(story), other -> !other.pinned);
        if (best.filter(match -> match.logOdds() >= StoryMatcher.JOIN).isEmpty()) {
            story.relateTo(best).ifPresent(changes);
            return;
        }
        Story other = best.get().story();
        boolean otherStays = other.members.size() >= story.members.size();
        Story into = otherStays ? other : story;
        Story from = otherStays ? story : other;
        List.copyOf(from.members).forEach(member -> window.move(member, into));
        revised.add(into);
        changes.accept(new GroupingChange.StoriesMerged(from.id, into.id));
    }
}
