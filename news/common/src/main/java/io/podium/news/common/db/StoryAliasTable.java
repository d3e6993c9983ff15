package io.podium.news.common.db;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The {@code story_aliases} table: the ids that stories had before they were merged, whose links, clicks and read marks go on. */
public record StoryAliasTable(Database database) {
    /** The story that each id stands for: its own, else the one that it was merged into, else that of the article with the id. */
    public Map<Long, Long> resolve(Collection<Long> ids) {
        Map<Long, Long> stories =
                database.byId("SELECT id FROM stories WHERE id = ANY(?)", ids, (row, number) -> row.getLong("id"));
        for (String table : List.of("story_aliases", "articles")) {
            stories.putAll(database.byId(
                    "SELECT id, story_id FROM " + table + " WHERE id = ANY(?)",
                    ids.stream().filter(id -> !stories.containsKey(id)).toList(),
                    (row, number) -> row.getLong("story_id")));
        }
        return stories;
    }

    /** A story that never had a row was never seen, and needs no alias. */
    public void merge(long story, long into) {
        database.update("UPDATE story_aliases SET story_id = ? WHERE story_id = ?", into, story);
        database.update(
                "INSERT INTO story_aliases (id, story_id) SELECT id, CAST(? AS BIGINT) FROM stories WHERE id = ? ON CONFLICT DO NOTHING",
                into,
                story);
    }

    /** The id is a story's own again. */
    public void release(long id) {
        database.update("DELETE FROM story_aliases WHERE id = ?", id);
    }

    Map<Long, List<Long>> of(Collection<Long> stories) {
        return database.listsById(
                "SELECT story_id, id FROM story_aliases WHERE story_id = ANY(?)", stories, Long.class);
    }

    void deleteOf(Collection<Long> stories) {
        database.batch("DELETE FROM story_aliases WHERE story_id = ?", stories, List::of);
    }
}
