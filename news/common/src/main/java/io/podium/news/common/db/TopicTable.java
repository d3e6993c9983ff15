package io.podium.news.common.db;

import io.podium.news.common.source.Topic;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code topics} table. A topic stays when its last source has gone. */
public record TopicTable(Database database) {
    /** A topic that has sources or stories, and how many sources. */
    public record TopicInUse(String slug, String name, int sourceCount) {}

    /** In one order, so that crawlers that start together do not deadlock. */
    void insert(Stream<Topic> topics) {
        database.batch(
                "INSERT INTO topics (slug, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
                topics.distinct().sorted(Comparator.comparing(Topic::slug)).toList(),
                topic -> List.of(topic.slug(), topic.name()));
    }

    public Set<String> slugs() {
        return database.sql("SELECT slug FROM topics")
                .query((row, number) -> row.getString("slug"))
                .set();
    }

    /** Those with the most sources first. */
    public List<TopicInUse> inUse() {
        return database.sql(
                        "SELECT slug, name, COALESCE(fetched, 0) AS source_count FROM topics LEFT JOIN (SELECT topic, COUNT(*) AS fetched FROM sources"
                                + " WHERE next_fetch_millis IS NOT NULL GROUP BY topic) o ON o.topic = slug"
                                + " WHERE CASE WHEN fetched > 0 THEN TRUE ELSE EXISTS (SELECT 1 FROM stories s WHERE s.topic = slug)"
                                + " OR EXISTS (SELECT 1 FROM story_topics t WHERE t.topic = slug) END ORDER BY source_count DESC, slug")
                .query((row, number) ->
                        new TopicInUse(row.getString("slug"), row.getString("name"), row.getInt("source_count")))
                .list();
    }
}
