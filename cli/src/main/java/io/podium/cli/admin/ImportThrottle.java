package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.cli.client.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Keeps an import from getting far ahead of the counter, since live views wait in the same topic.
 *
 * <p>The lists' age shows a backlog only seconds after it was made, by when a fast sender has made far more. So, as in
 * TCP, there is also a {@link SendWindow}: only so much may have been sent since the instant that the lists have reached.
 */
final class ImportThrottle {

    private static final Duration MAX_LAG = Duration.ofSeconds(25);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final long BLIND_WORK_PER_SECOND = 20_000;

    /** By this time on the server's clock, this much had been acknowledged. */
    private record SentByTime(Instant now, long sent) {}

    private final Server readApi;
    private final SendWindow window;
    private final Duration patience;
    private final PrintWriter err;
    private final Deque<SentByTime> marks = new ArrayDeque<>();
    private long sent;
    private long applied;
    private long polledNanos = System.nanoTime() - POLL.toNanos();
    private long movedNanos = System.nanoTime();
    private Instant now = Instant.EPOCH;
    private Instant reached = Instant.EPOCH;
    private boolean behind;
    private boolean blind;
    private boolean warned;

    ImportThrottle(Server readApi, SendWindow window, Duration patience, PrintWriter err) {
        this.readApi = readApi;
        this.window = window;
        this.patience = patience;
        this.err = err;
    }

    /** Waits until there is room for this much work, in units of one command. */
    void admit(long work) {
        if (System.nanoTime() - polledNanos >= POLL.toNanos()) {
            poll();
        }
        while (!blind && (behind || sent - applied >= window.work())) {
            pollAgain(patience);
        }
        if (blind) {
            if (!warned) {
                err.println(
                        "The lists' age cannot be read, so loading goes on slowly. Name the read API with --read-url.");
            }
            warned = true;
            AdminClient.pause(Duration.ofMillis(1000 * work / BLIND_WORK_PER_SECOND));
        }
        sent += work;
    }

    /** Waits until the lists hold everything that was acknowledged before this call. False if their age cannot be read. */
    boolean awaitPresent(Duration limit) {
        poll();
        Instant called = now;
        while (!blind && !reached.isAfter(called)) {
            pollAgain(limit);
        }
        return !blind;
    }

    private void pollAgain(Duration limit) {
        if (System.nanoTime() - movedNanos > limit.plus(MAX_LAG).toNanos()) {
            throw new ClientException("The lists have stopped moving. See 'podium status'.");
        }
        AdminClient.pause(POLL);
        poll();
    }

    private void poll() {
        polledNanos = System.nanoTime();
        JsonNode status;
        try {
            status = readApi.send("GET", "/v1/status", Map.of(), new byte[0]).require(200, "windows");
        } catch (IOException | ClientException e) {
            blind = true;
            return;
        }
        blind = false;
        now = Instant.parse(status.path("now").asString());
        Instant to = status.path("windows")
                .valueStream()
                .map(window -> window.hasNonNull("to")
                        ? Instant.parse(window.path("to").asString())
                        : Instant.EPOCH)
                .min(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        long appliedBefore = applied;
        marks.add(new SentByTime(now, sent));
        while (!marks.isEmpty() && marks.getFirst().now().isBefore(to)) {
            applied = marks.removeFirst().sent();
        }
        if (to.isAfter(reached)) {
            window.listsMoved(Duration.between(reached, now), applied - appliedBefore);
            reached = to;
            movedNanos = polledNanos;
        }
        behind = Duration.between(to, now).compareTo(MAX_LAG) > 0;
    }
}
