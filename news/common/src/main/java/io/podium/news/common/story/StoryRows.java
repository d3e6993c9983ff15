package io.podium.news.common.story;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.podium.news.common.db.Database;
import io.podium.news.common.source.Topic;
import io.podium.news.common.text.Ids;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps each row of {@code stories} equal to what its articles say. Call it with the lock, in a transaction. */
public final class StoryRows {
    private static final int MAX_FORMER_IDS = 32;

    private record Part(
            long id,
            long story,
            long source,
            long publishedMillis,
            int completeness,
            boolean namedStory,
            String topic,
            String country) {}

    private final Database database;

    public StoryRows(Database database) {
        this.database = database;
    }

    /** Waits until no other transaction is changing articles or stories. Returns the clusterer's term. */
    public long lock() {
        return database.sql("SELECT term FROM clusterer WHERE id = 1 FOR UPDATE")
                .query(Long.class)
                .single();
    }

    /** The story that this id, a story's or an article's, stands for now. */
    public long resolve(long id) {
        // The article that gave its id may have expired before the rest.
        return database.sql("SELECT story_id FROM articles WHERE id = ?", id)
                .query(Long.class)
                .optional()
                .orElse(id);
    }

    /** A story with no article left to show is deleted. */
    public void refresh(Collection<Long> stories) {
        Map<Long, List<Part>> parts = database
                .forIds(
                        "SELECT a.id, story_id, source_id, published_millis, summary <> '', image_url <> '', named_story, topic, country"
                                + " FROM articles a JOIN sources s ON s.id = source_id WHERE story_id = ANY(?) AND NOT taken_down",
                        stories,
                        (row, number) -> new Part(
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                (row.getBoolean(5) ? 2 : 0) + (row.getBoolean(6) ? 1 : 0),
                                row.getBoolean(7),
                                row.getString(8),
                                row.getString(9)))
                .stream()
                .sorted(Comparator.comparingLong(Part::publishedMillis).thenComparingLong(Part::id))
                .collect(groupingBy(Part::story));
        Map<Long, Long> clicks = database
                .forIds(
                        "SELECT id, clicks FROM stories WHERE id = ANY(?)",
                        stories,
                        (row, number) -> Map.entry(row.getLong(1), row.getLong(2)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        database.batch(
                "DELETE FROM stories WHERE id = ?",
                clicks.keySet().stream().map(id -> new Object[] {id}).toList());
        database.batch(
                "INSERT INTO stories (id, article_id, topic, country, published_millis, covered_millis, article_count,"
                        + " source_count, former_ids, clicks, heat) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                parts.entrySet().stream()
                        .map(story -> row(story.getKey(), story.getValue(), clicks.getOrDefault(story.getKey(), 0L)))
                        .toList());
    }

    private static Object[] row(long id, List<Part> oldestFirst, long clicks) {
        // Only a source's first article counts, so it cannot lift a story by writing again.
        Map<Long, Part> firsts = new LinkedHashMap<>();
        oldestFirst.forEach(part -> firsts.putIfAbsent(part.source(), part));
        long coveredMillis =
                firsts.values().stream().mapToLong(Part::publishedMillis).sum() / firsts.size();
        List<Long> formerIds = oldestFirst.stream()
                .filter(part -> part.namedStory() && part.id() != id)
                .map(Part::id)
                .limit(MAX_FORMER_IDS)
                .toList();
        return new Object[] {
            id,
            Collections.max(oldestFirst, Comparator.comparingInt(Part::completeness))
                    .id(),
            commonest(firsts.values().stream().map(Part::topic), Topic.GENERAL.slug()),
            commonest(firsts.values().stream().map(Part::country), ""),
            oldestFirst.get(0).publishedMillis(),
            coveredMillis,
            oldestFirst.size(),
            firsts.size(),
            Ids.pack(formerIds),
            clicks,
            Heat.of(coveredMillis, firsts.size(), clicks)
        };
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

    /** Sets the clicks of those stories for which this is more than they had. */
    public void raiseClicks(Map<Long, Long> clicks) {
        List<Object[]> rows = database.forIds(
                "SELECT id, covered_millis, source_count FROM stories WHERE id = ANY(?)",
                clicks.keySet(),
                (row, number) -> {
                    long count = requireNonNull(clicks.get(row.getLong(1)));
                    return new Object[] {count, Heat.of(row.getLong(2), row.getInt(3), count), row.getLong(1), count};
                });
        database.batch("UPDATE stories SET clicks = ?, heat = ? WHERE id = ? AND clicks < ?", rows);
    }
}
