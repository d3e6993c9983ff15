package io.podium.news.stories.evaluate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Articles in the order in which they came, and the event that each one reports. */
public record LabelledSet(List<OfflineClusterer.DatedText> articles, List<String> labels) {

    /** The share of pairs, one article from each side, that have the same label. */
    double agreement(long[] one, long[] other) {
        Map<String, Long> counts =
                Arrays.stream(one).mapToObj(id -> labels.get((int) id)).collect(groupingBy(label -> label, counting()));
        return (double) Arrays.stream(other)
                        .map(id -> counts.getOrDefault(labels.get((int) id), 0L))
                        .sum()
                / one.length
                / other.length;
    }

    public String describe(OfflineClusterer.Grouping grouping) {
        return GroupingScores.of(grouping.stories, labels).describe()
                + System.lineSeparator()
                + FoldingScores.of(grouping, labels).describe();
    }
}
