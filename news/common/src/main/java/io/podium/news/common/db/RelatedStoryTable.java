package io.podium.news.common.db;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code related_stories} table: for a story, the one that it most nearly joined. */
public record RelatedStoryTable(Database database) {
    /** A story that is given itself has none. */
    public void put(Map<Long, Long> related) {
        database.batch("DELETE FROM related_stories WHERE story_id = ?", related.keySet(), List::of);
        database.batch(
                "INSERT INTO related_stories (story_id, related_id) VALUES (?, ?)",
                related.entrySet().stream()
                        .filter(pair -> !pair.getKey().equals(pair.getValue()))
                        .toList(),
                pair -> List.of(pair.getKey(), pair.getValue()));
    }

    public void merge(long story, long into) {
        database.update(
                "UPDATE related_stories SET related_id = ? WHERE related_id = ? AND story_id <> ?", into, story, into);
    }

    /** In both directions. */
    public void deleteOf(Collection<Long> stories) {
        database.batch("DELETE FROM related_stories WHERE story_id = ?", stories, List::of);
        database.batch("DELETE FROM related_stories WHERE related_id = ?", stories, List::of);
    }

    /** In both directions. */
    Map<Long, List<Long>> of(Collection<Long> stories) {
        Map<Long, List<Long>> related = database.listsById(
                "SELECT story_id, related_id FROM related_stories WHERE story_id = ANY(?)", stories, Long.class);
        database.listsById(
                        "SELECT related_id, story_id FROM related_stories WHERE related_id = ANY(?)",
                        stories,
                        Long.class)
                .forEach((story, others) -> related.merge(
                        story,
                        others,
                        (a, b) ->
                                Stream.concat(a.stream(), b.stream()).distinct().toList()));
        return related;
    }
}
