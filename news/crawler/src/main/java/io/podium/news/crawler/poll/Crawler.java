package io.podium.news.crawler.poll;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.SourceTable;
import io.podium.platform.WarningThrottle;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Leases sources as they fall due, and gives each a thread of its own, so a slow one holds up no other. */
public final class Crawler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Crawler.class);
    private static final long TICK_MILLIS = 200;
    /** 250 a second. When thousands fall due at once, more would only queue for the processor while their leases run. */
    private static final int LEASES_PER_TICK = 50;

    private static final long COUNTS_MILLIS = 15_000;

    private final Poller poller;
    private final Semaphore idle;
    private final ExecutorService fetchers =
            Executors.newCachedThreadPool(new CustomizableThreadFactory("podium-fetch-"));
    private final ScheduledExecutorService dispatcher =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("podium-crawler-"));
    private final WarningThrottle warnings = new WarningThrottle();
    private volatile SourceTable.SourceCounts counts = new SourceTable.SourceCounts(0, 0, Duration.ZERO);

    private volatile boolean broken;

    public Crawler(Poller poller, int fetches, MeterRegistry meters) {
        this.poller = poller;
        this.idle = new Semaphore(fetches);
        Gauge.builder("podium.news.sources", () -> counts.sources()).register(meters);
        Gauge.builder("podium.news.sources.failing", () -> counts.failing()).register(meters);
        Gauge.builder("podium.news.sources.overdue", () -> counts.mostOverdue().toSeconds())
                .baseUnit("seconds")
                .register(meters);
        repeat(TICK_MILLIS, () -> {
            dispatch();
            broken = false;
        });
        repeat(COUNTS_MILLIS, () -> counts = poller.sources().counts());
        repeat(Duration.ofHours(1).toMillis(), poller.domains()::forgetIdle);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task does not throw.
    private void repeat(long millis, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                broken = Database.cannotHeal(e);
                if (warnings.isDue() && !dispatcher.isShutdown()) {
                    LOG.warn("No source can be leased: {}", Database.cause(e));
                }
            }
        };
        dispatcher.scheduleWithFixedDelay(guarded, 0, millis, MILLISECONDS);
    }

    /** False while the database gives an error that waiting will not mend. */
    public boolean isAlive() {
        return !broken;
    }

    private void dispatch() {
        poller.lease(Math.min(LEASES_PER_TICK, idle.availablePermits()), lease -> {
            idle.acquireUninterruptibly();
            fetchers.execute(() -> {
                try {
                    poller.poll(lease);
                } finally {
                    idle.release();
                }
            });
        });
    }

    /** A fetch that does not end in a moment is left to its lease. */
    @Override
    public void close() {
        poller.stop();
        try {
            dispatcher.shutdown();
            dispatcher.awaitTermination(3, TimeUnit.SECONDS);
            fetchers.shutdown();
            fetchers.awaitTermination(3, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
