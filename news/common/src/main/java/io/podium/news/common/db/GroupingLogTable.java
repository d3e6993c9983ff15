package io.podium.news.common.db;

import io.podium.news.common.text.Ids;
import java.util.Collection;
import java.util.List;

/** The {@code grouping_log} table. Its revisions count up without a gap, since they are written under {@link ClustererTable#lock}. */
public record GroupingLogTable(Database database) {
    /** The articles that one write added or moved. */
    public record Revision(long number, List<Long> articles) {}

    public long lastRevision() {
        return database.sql("SELECT COALESCE(MAX(revision), 0) FROM grouping_log")
                .query(Long.class)
                .single();
    }

    public void append(Collection<Long> articles, long nowMillis) {
        if (!articles.isEmpty()) {
            database.update(
                    "INSERT INTO grouping_log (revision, written_millis, article_ids) VALUES (?, ?, ?)",
                    lastRevision() + 1,
                    nowMillis,
                    Ids.pack(articles));
        }
    }

    public List<Revision> after(long revision, int limit) {
        return database.sql(
                        "SELECT revision, article_ids FROM grouping_log WHERE revision > ? ORDER BY revision LIMIT ?",
                        revision,
                        limit)
                .query((row, number) -> new Revision(row.getLong("revision"), Ids.unpack(row.getBytes("article_ids"))))
                .list();
    }

    /** The last one stays, to count on from. */
    public void deleteBefore(long millis) {
        database.update("DELETE FROM grouping_log WHERE written_millis < ? AND revision < ?", millis, lastRevision());
    }
}
