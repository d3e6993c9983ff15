package io.podium.news.common.story;

import io.podium.news.common.db.Database;
import io.podium.news.common.text.Ids;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An editor's merge or split, which waits in the database for the clusterer.
 *
 * @param mergeInto null for a split
 * @param splitOff the articles that become a story of their own
 */
public record StoryEdit(long story, @Nullable Long mergeInto, List<Long> splitOff) {
    public static final int MAX_WAITING = 1000;

    /** False if too many are waiting already. */
    public boolean submit(Database database) {
        if (database.sql("SELECT COUNT(*) FROM story_edits").query(Long.class).single() >= MAX_WAITING) {
            return false;
        }
        database.transaction(() -> database.sql(
                        "INSERT INTO story_edits (story_id, merge_into, split_off) VALUES (?, ?, ?)",
                        story,
                        mergeInto,
                        Ids.pack(splitOff))
                .update());
        return true;
    }

    public static boolean anyWaits(Database database) {
        return !database.sql("SELECT id FROM story_edits LIMIT 1")
                .query()
                .listOfRows()
                .isEmpty();
    }

    /** Removes the oldest. Carry it out in the same transaction. */
    public static Optional<StoryEdit> take(Database database) {
        Optional<Map.Entry<Long, StoryEdit>> oldest = database.sql(
                        "SELECT id, story_id, merge_into, split_off FROM story_edits ORDER BY id LIMIT 1")
                .query((row, number) -> Map.entry(
                        row.getLong(1),
                        new StoryEdit(row.getLong(2), row.getObject(3, Long.class), Ids.unpack(row.getBytes(4)))))
                .optional();
        oldest.ifPresent(edit -> database.sql("DELETE FROM story_edits WHERE id = ?", edit.getKey())
                .update());
        return oldest.map(Map.Entry::getValue);
    }
}
