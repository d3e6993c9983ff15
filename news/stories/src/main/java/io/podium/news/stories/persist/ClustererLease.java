package io.podium.news.stories.persist;

import io.podium.news.common.db.ClustererTable;
import io.podium.news.common.db.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * The right to be the one clusterer. A process that starts takes it as soon as it has its window, so a restart waits for nothing; the one that
 * it replaces finds out at its next write, and stands by until the holder falls silent.
 */
public final class ClustererLease {
    private static final Duration SILENCE = Duration.ofSeconds(20);

    /** Another clusterer has taken over. Nothing was written. */
    public static final class LeaseLostException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Database database;
    private final Clock clock;
    private final long term;

    private ClustererLease(Database database, Clock clock, long term) {
        this.database = database;
        this.clock = clock;
        this.term = term;
    }

    public static Optional<ClustererLease> claim(Database database, Clock clock, boolean evenIfHeld) {
        long silentSinceMillis = evenIfHeld ? Long.MAX_VALUE : clock.millis() - SILENCE.toMillis();
        return database.clusterer()
                .takeOver(clock.millis(), silentSinceMillis)
                .map(term -> new ClustererLease(database, clock, term));
    }

    /** Within a transaction, this also takes the lock of {@link ClustererTable#lock}. */
    void renew() {
        if (!database.clusterer().renew(term, clock.millis())) {
            throw new LeaseLostException();
        }
    }

    /** If the database does not answer, the lease lapses instead. */
    void resign() {
        try {
            database.clusterer().resign(term);
        } catch (DataAccessException e) {
            LoggerFactory.getLogger(ClustererLease.class).debug("The lease was not given back", e);
        }
    }

    void write(Runnable work) {
        database.transaction(() -> {
            renew();
            work.run();
        });
    }
}
