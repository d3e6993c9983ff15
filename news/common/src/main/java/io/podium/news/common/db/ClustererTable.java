package io.podium.news.common.db;

import java.util.Optional;

/**
 * The {@code clusterer} table. The lock of its one row orders every change to articles and stories. Its term counts up
 * whenever a process takes over as the clusterer.
 */
public record ClustererTable(Database database) {
    /** Waits until no other transaction is changing articles or stories. */
    public void lock() {
        database.sql("SELECT term FROM clusterer WHERE id = 1 FOR UPDATE")
                .query()
                .listOfRows();
    }

    /** Begins the next term, unless the holder has been alive since then or another process was quicker. */
    public Optional<Long> takeOver(long nowMillis, long silentSinceMillis) {
        long last = database.sql("SELECT term FROM clusterer").query(Long.class).single();
        boolean won = database.update(
                "UPDATE clusterer SET term = ?, alive_millis = ? WHERE term = ? AND alive_millis < ?",
                last + 1,
                nowMillis,
                last,
                silentSinceMillis);
        return won ? Optional.of(last + 1) : Optional.empty();
    }

    /** False if the term is over. Within a transaction, this also takes the lock. */
    public boolean renew(long term, long nowMillis) {
        return database.update("UPDATE clusterer SET alive_millis = ? WHERE term = ?", nowMillis, term);
    }

    /** Lets a standby take over at once. */
    public void resign(long term) {
        database.update("UPDATE clusterer SET alive_millis = 0 WHERE term = ?", term);
    }
}
