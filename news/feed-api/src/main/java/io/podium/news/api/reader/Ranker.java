package io.podium.news.api.reader;

import static java.util.Objects.requireNonNull;

import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.proto.NewsProto.Pick;
import io.podium.news.common.story.Folding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts one reader's candidates in order. It is a function of its arguments. */
final class Ranker {
    static final int LENGTH = 200;
    static final int MOST_IN_A_ROW = 2;
    /** Every so many places, one goes to a top story that the reader did not ask for. */
    static final int GENERAL_EVERY = 5;

    /** @param sourceName of the followed source that reported it; else empty */
    record Candidate(Card card, Pick.Reason origin, String sourceName) {}

    private record Scored(Candidate candidate, Pick.Reason reason, String followedTopic, double score) {
        Card card() {
            return candidate.card();
        }

        Pick.Builder pick() {
            return Pick.newBuilder()
                    .setStory(card().getId())
                    .setReason(reason)
                    .setTopic(followedTopic)
                    .setSourceName(candidate.sourceName());
        }
    }

    private Ranker() {}

    /** Popular candidates come most clicked first. A story may come several times; its best score counts. */
    static List<Pick> rank(List<Candidate> candidates, Readers.Reader reader) {
        double hottest = candidates.stream()
                .mapToDouble(candidate -> candidate.card().getHeat())
                .max()
                .orElse(0);
        Set<String> followed = Set.copyOf(reader.follows().topics());
        Map<Long, Scored> best = new LinkedHashMap<>();
        int popularRank = 0;
        for (Candidate candidate : candidates) {
            Card card = candidate.card();
            double interest =
                    3 * reader.interests().inTopic(card) + reader.interests().inSource(card);
            String followedTopic = Stream.concat(Stream.of(card.getTopic()), card.getOtherTopicsList().stream())
                    .filter(followed::contains)
                    .findFirst()
                    .orElse("");
            Pick.Reason reason = reasonFor(candidate, followedTopic, interest);
            double lift = switch (reason) {
                case FOLLOWED_SOURCE -> 4.5;
                case FOLLOWED_TOPIC -> 4;
                case POPULAR -> reader.isNew() ? 100 - popularRank++ : 1;
                case LOCAL -> reader.isNew() ? 4 : 0.5;
                default -> 0;
            };
            // Heat holds freshness and size. Its logarithm lets a quiet topic that is followed stand beside a world
            // event.
            double score = lift + interest - Math.log1p(hottest - card.getHeat()) / Math.log(2);
            best.merge(
                    card.getId(),
                    new Scored(candidate, reason, followedTopic, score),
                    (a, b) -> a.score() >= b.score() ? a : b);
        }
        List<Scored> sorted = best.values().stream()
                .sorted(Comparator.comparingDouble(Scored::score).reversed())
                .toList();
        Map<Long, List<Scored>> groups = new LinkedHashMap<>();
        Folding.fold(
                        sorted,
                        story -> story.card().getId(),
                        story -> story.card().getRelatedIdsList())
                .forEach(group -> groups.put(group.get(0).card().getId(), group));
        List<Pick> picks = new ArrayList<>();
        for (Scored head : arrange(
                groups.values().stream().map(group -> group.get(0)).collect(Collectors.toCollection(ArrayList::new)))) {
            requireNonNull(groups.get(head.card().getId()))
                    .forEach(story -> picks.add(
                            story.pick().setFolded(!story.equals(head)).build()));
        }
        return picks;
    }

    private static Pick.Reason reasonFor(Candidate candidate, String followedTopic, double interest) {
        if (candidate.origin() == Pick.Reason.FOLLOWED_SOURCE) {
            return Pick.Reason.FOLLOWED_SOURCE;
        }
        if (!followedTopic.isEmpty()) {
            return Pick.Reason.FOLLOWED_TOPIC;
        }
        return candidate.origin() == Pick.Reason.TOP && interest >= 1 ? Pick.Reason.INTEREST : candidate.origin();
    }

    /** Each place goes to the best story that keeps the rules. A rule gives way only when no story left can keep it. */
    private static List<Scored> arrange(List<Scored> left) {
        List<Scored> placed = new ArrayList<>();
        while (!left.isEmpty() && placed.size() < LENGTH) {
            Predicate<Scored> otherTopic = breaksRun(placed, Card::getTopic);
            Predicate<Scored> otherSource = breaksRun(placed, Card::getSource);
            Predicate<Scored> varied = otherTopic.and(otherSource);
            Predicate<Scored> general = story -> story.reason() == Pick.Reason.TOP;
            int next = (placed.size() + 1) % GENERAL_EVERY == 0
                    ? first(left, List.of(general.and(varied), varied, otherSource, otherTopic))
                    : first(left, List.of(varied, otherSource, otherTopic));
            placed.add(left.remove(next));
        }
        return placed;
    }

    /** The place of the first story that keeps the first rule that any can keep; else 0. */
    private static int first(List<Scored> stories, List<Predicate<Scored>> rules) {
        for (Predicate<Scored> rule : rules) {
            for (int i = 0; i < stories.size(); i++) {
                if (rule.test(stories.get(i))) {
                    return i;
                }
            }
        }
        return 0;
    }

    private static Predicate<Scored> breaksRun(List<Scored> placed, Function<Card, Object> trait) {
        if (placed.size() < MOST_IN_A_ROW) {
            return story -> true;
        }
        Object last = trait.apply(placed.get(placed.size() - 1).card());
        for (int back = 2; back <= MOST_IN_A_ROW; back++) {
            if (!trait.apply(placed.get(placed.size() - back).card()).equals(last)) {
                return story -> true;
            }
        }
        return story -> !trait.apply(story.card()).equals(last);
    }
}
