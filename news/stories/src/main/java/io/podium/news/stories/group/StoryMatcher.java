package io.podium.news.stories.group;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the story that some articles most likely belong with. */
final class StoryMatcher {
    /** Log-odds from which two groups are one story. It is under even odds, since readers mind a duplicate more. */
    static final double JOIN = -0.5;
    /** Log-odds from which two stories are folded together in a feed. */
    static final double RELATE = -1.2;

    private static final int QUERY_TERMS = 40;
    /** So many of the nearest stories are judged. Each costs a search for its own rivals. */
    private static final int JUDGED = 2;
    /** Below this closeness, none is. */
    private static final double HOPELESS = 0.15;
    /** Beside a story that is larger than this, a much smaller one is more likely a piece of it than a rival. */
    private static final double USUAL_STORY_ARTICLES = 4;

    /** A story, and the log-odds that something belongs with it. */
    record Match(Story story, double logOdds) {}

    private record Neighbour(Story story, StoryProfile profile, Overlap overlap) {}

    /** Some articles, with the stories that are nearest to them. */
    static final class Group {
        final StoryProfile profile;
        private final List<StoryMember> members;
        private final List<Neighbour> nearestFirst;

        private Group(List<StoryMember> members, StoryProfile profile, List<Neighbour> nearestFirst) {
            this.members = members;
            this.profile = profile;
            this.nearestFirst = nearestFirst;
        }

        private Evidence.Side against(Group partner) {
            double pair = Math.max(profile.articles(), partner.profile.articles());
            Story partners = partner.members.get(0).story;
            double[] rivals = nearestFirst.stream()
                    .filter(near -> !near.story().equals(partners))
                    .mapToDouble(near -> -near.overlap().closeness()
                            * Math.sqrt(Math.min(
                                    1, USUAL_STORY_ARTICLES * near.profile().articles() / pair)))
                    .sorted()
                    .map(negated -> -negated)
                    .toArray();
            return Evidence.Side.among(profile, rivals);
        }

        private long[] ids() {
            return members.stream().mapToLong(member -> member.id).toArray();
        }
    }

    private final ArticleWindow window;
    private final Judge judge;

    StoryMatcher(ArticleWindow window, Judge judge) {
        this.window = window;
        this.judge = judge;
    }

    /** An article that is in no story yet. */
    Group arriving(StoryMember member, StoryProfile profile, int[] keys) {
        return group(List.of(member), profile, keys, null);
    }

    Group whole(Story story) {
        return part(story.members, story.profile(window.vocabulary));
    }

    /** Some of a story's articles. The others are no rivals of theirs. */
    Group part(List<StoryMember> members, StoryProfile profile) {
        return group(members, profile, profile.leadingTerms(QUERY_TERMS), members.get(0).story);
    }

    private Group group(List<StoryMember> members, StoryProfile profile, int[] keys, @Nullable Story own) {
        List<Neighbour> neighbours = new ArrayList<>();
        for (Story story : window.index.candidates(keys)) {
            if (!story.equals(own)) {
                StoryProfile theirs = story.profile(window.vocabulary);
                neighbours.add(new Neighbour(story, theirs, profile.compare(theirs)));
            }
        }
        neighbours.sort(Comparator.comparingDouble(near -> -near.overlap().closeness()));
        return new Group(members, profile, neighbours);
    }

    /** The likeliest of the stories that have room, however unlikely. */
    Optional<Match> best(Group group, Predicate<Story> allowed) {
        List<Neighbour> open = group.nearestFirst.stream()
                .filter(near -> near.overlap().closeness() >= HOPELESS
                        && near.overlap().daysApart() <= Clusterer.WINDOW.toDays())
                .filter(near ->
                        near.story().members.size() < Clusterer.MAX_STORY_ARTICLES && allowed.test(near.story()))
                .toList();
        // The mean over its articles puts a great story behind its own small pieces. Its centroid does not.
        return Stream.concat(
                        open.stream().limit(JUDGED),
                        open.stream()
                                .max(Comparator.comparingDouble(
                                        near -> near.overlap().cosine()
                                                * Math.log1p(near.profile().articles())))
                                .stream())
                .distinct()
                .map(near -> new Match(near.story(), logOdds(group, part(near.story().members, near.profile()))))
                .max(Comparator.comparingDouble(Match::logOdds));
    }

    double logOdds(Group one, Group other) {
        Evidence evidence = new Evidence(one.profile.compare(other.profile), one.against(other), other.against(one));
        return evidence.isSlight()
                ? Double.NEGATIVE_INFINITY
                : judge.logOdds(evidence.features(), one::ids, other::ids);
    }
}
