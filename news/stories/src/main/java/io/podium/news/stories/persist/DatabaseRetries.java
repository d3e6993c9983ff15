package io.podium.news.stories.persist;

import io.podium.news.common.db.Database;
import io.podium.platform.WarningThrottle;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Repeats a step through an outage of the database, for as long as that takes. */
public final class DatabaseRetries {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseRetries.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final int HOPELESS_ATTEMPTS = 3;

    /** The database gives an error that waiting will not mend. */
    static final class BrokenDatabaseException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BrokenDatabaseException(DataAccessException cause) {
            super(Database.cause(cause), cause);
        }
    }

    private final BooleanSupplier stopping;
    private final WarningThrottle warnings = new WarningThrottle();

    /** On stopping, a step gives up with a {@link ClustererLease.LeaseLostException}. */
    public DatabaseRetries(BooleanSupplier stopping) {
        this.stopping = stopping;
    }

    void run(Runnable step) {
        get(() -> {
            step.run();
            return true;
        });
    }

    <T> T get(Supplier<T> step) {
        int hopeless = 0;
        while (!stopping.getAsBoolean()) {
            try {
                return step.get();
            } catch (DataAccessException e) {
                hopeless = Database.cannotHeal(e) ? hopeless + 1 : 0;
                if (hopeless == HOPELESS_ATTEMPTS) {
                    throw new BrokenDatabaseException(e);
                }
                if (warnings.isDue()) {
                    LOG.warn("The database fails, and articles wait in Kafka: {}", Database.cause(e));
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
        throw new ClustererLease.LeaseLostException();
    }
}
