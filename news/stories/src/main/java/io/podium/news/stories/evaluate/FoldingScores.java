package io.podium.news.stories.evaluate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How a feed looks once related stories are folded.
 *
 * @param shown stories that stand by themselves
 * @param duplicates of those, the ones whose commonest label is also that of another; one of each such set is not counted
 * @param wrong folded stories whose commonest label is not that of the story above them
 */
public record FoldingScores(int shown, int duplicates, int folded, int wrong) {
    public static FoldingScores of(OfflineClusterer.Grouping grouping, List<String> labels) {
        Map<Integer, String> events = new HashMap<>();
        IntStream.range(0, labels.size())
                .boxed()
                .collect(groupingBy(i -> grouping.stories[i], groupingBy(labels::get, TreeMap::new, counting())))
                .forEach((story, counts) -> events.put(
                        story,
                        Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                                .getKey()));
        List<Integer> shown = events.keySet().stream()
                .filter(story -> grouping.shownUnder[story] == story)
                .toList();
        long wrong = events.entrySet().stream()
                .filter(story -> !story.getValue().equals(events.get(grouping.shownUnder[story.getKey()])))
                .count();
        return new FoldingScores(
                shown.size(),
                shown.size() - (int) shown.stream().map(events::get).distinct().count(),
                events.size() - shown.size(),
                (int) wrong);
    }

    public String describe() {
        return String.format(
                Locale.ROOT,
                "%d in a feed: %d (%.1f%%) duplicate another; %d are folded, %d (%.1f%%) wrongly",
                shown,
                duplicates,
                100.0 * duplicates / shown,
                folded,
                wrong,
                100.0 * wrong / Math.max(1, folded));
    }
}
