package io.podium.cli.launch;

import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Stops what the process has started, last first, when the JVM exits: on Ctrl-C, on SIGTERM, or after a failure to start.
 *
 * <p>The JVM runs shutdown hooks all at once, so there is only this one. The counter needs the broker for its last commit.
 */
public final class Lifetime {
    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean ending;

    private Lifetime() {}

    public static Lifetime ofProcess() {
        Lifetime lifetime = new Lifetime();
        Runtime.getRuntime().addShutdownHook(new Thread(lifetime::end, "podium-stop"));
        return lifetime;
    }

    public void own(AutoCloseable part) {
        started.push(part);
    }

    public boolean isEnding() {
        return ending;
    }

    public void awaitEnd() throws InterruptedException {
        ended.await();
    }

    /** False if the process is still running after this long. */
    public boolean awaitEnd(Duration limit) throws InterruptedException {
        return ended.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void end() {
        ending = true;
        for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Lifetime.class).warn("A part did not stop cleanly", e);
            }
        }
        ended.countDown();
    }
}
