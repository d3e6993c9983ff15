package io.podium.news.api.reader;

import static java.util.stream.Collectors.toMap;

import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.text.Ids;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a reader's events say that they like. It fades with a half-life of two weeks.
 *
 * @param topics weights by slug
 * @param sources weights by id
 */
record Interests(Map<String, Double> topics, Map<String, Double> sources, long atMillis) {
    static final Interests NONE = new Interests(Map.of(), Map.of(), 0);

    private static final double HALF_LIFE_MILLIS = (double) Duration.ofDays(14).toMillis();
    private static final int KEPT = 40;
    /** This much weight is half of all the interest that there can be. */
    private static final double HALF_SATURATION = 3;

    Interests asOf(long nowMillis) {
        double kept = Math.pow(0.5, Math.max(0, nowMillis - atMillis) / HALF_LIFE_MILLIS);
        UnaryOperator<Map<String, Double>> fade = weights ->
                weights.entrySet().stream().collect(toMap(Map.Entry::getKey, entry -> entry.getValue() * kept));
        return new Interests(fade.apply(topics), fade.apply(sources), nowMillis);
    }

    Interests after(Card read, double weight) {
        return new Interests(
                raised(topics, read.getTopic(), weight),
                raised(sources, Ids.format(read.getSource()), weight),
                atMillis);
    }

    private static Map<String, Double> raised(Map<String, Double> before, String key, double weight) {
        Map<String, Double> after = new HashMap<>(before);
        if (!after.containsKey(key) && after.size() >= KEPT) {
            after.remove(Collections.min(after.entrySet(), Map.Entry.comparingByValue())
                    .getKey());
        }
        after.merge(key, weight, Double::sum);
        return after;
    }

    /** From 0 to 1. */
    double inTopic(Card card) {
        return saturated(topics.getOrDefault(card.getTopic(), 0.0));
    }

    double inSource(Card card) {
        return saturated(sources.getOrDefault(Ids.format(card.getSource()), 0.0));
    }

    private static double saturated(double weight) {
        return weight / (weight + HALF_SATURATION);
    }

    List<String> leadingTopics(int count) {
        return topics.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(count)
                .map(Map.Entry::getKey)
                .toList();
    }
}
