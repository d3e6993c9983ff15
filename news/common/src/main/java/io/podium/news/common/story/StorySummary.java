package io.podium.news.common.story;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.podium.news.common.source.Topic;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a story's articles say about it.
 *
 * @param shownArticle the oldest of those with the most to show: a summary first, and then a picture
 * @param coveredMillis the mean of the times at which each publisher took the story up
 * @param topics of all its sources
 * @param sourceCount of publishers
 */
public record StorySummary(
        long id,
        long shownArticle,
        String topic,
        String country,
        long publishedMillis,
        long coveredMillis,
        int articleCount,
        int sourceCount,
        Set<String> topics) {

    /** One article's part in it. The topic and the country are its source's. */
    public record Contribution(
            long id,
            long story,
            long publisher,
            long publishedMillis,
            boolean hasSummary,
            boolean hasImage,

            String topic,
            String country) {}

    /** Of each story that these articles are in. */
    public static List<StorySummary> ofEach(List<Contribution> articles) {
        return articles.stream()
                .sorted(Comparator.comparingLong(Contribution::publishedMillis).thenComparingLong(Contribution::id))
                .collect(groupingBy(Contribution::story))
                .entrySet()
                .stream()
                .map(story -> of(story.getKey(), story.getValue()))
                .toList();
    }

    private static StorySummary of(long id, List<Contribution> oldestFirst) {
        // Only a publisher's first article counts, so it cannot lift a story by writing again.
        Map<Long, Contribution> firsts = new LinkedHashMap<>();
        oldestFirst.forEach(article -> firsts.putIfAbsent(article.publisher(), article));
        Comparator<Contribution> completeness =
                Comparator.comparing(Contribution::hasSummary).thenComparing(Contribution::hasImage);
        return new StorySummary(
                id,
                Collections.max(oldestFirst, completeness).id(),
                commonest(firsts.values().stream().map(Contribution::topic), Topic.GENERAL.slug()),
                commonest(firsts.values().stream().map(Contribution::country), ""),
                oldestFirst.get(0).publishedMillis(),
                firsts.values().stream()
                                .mapToLong(Contribution::publishedMillis)
                                .sum()
                        / firsts.size(),
                oldestFirst.size(),
                firsts.size(),
                oldestFirst.stream().map(Contribution::topic).collect(toSet()));
    }

    /** Of equally common values, the first. The value for "unknown" wins only if there is no other. */
    private static String commonest(Stream<String> values, String unknown) {
        Map<String, Long> counts = values.filter(value -> !value.equals(unknown))
                .collect(groupingBy(value -> value, LinkedHashMap::new, counting()));
        return counts.isEmpty()
                ? unknown
                : Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }
}
