package io.podium.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.system.kit.Playback;
import io.podium.system.kit.Traffic;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.json.JsonMapper;

/**
 * Finds how many full batches the ingests take a second, then offers twice that without waiting for answers.
 *
 * <p>Each batch has one view of its own and 999 that all share, which keeps the recount small.
 */
final class Overload {
    private static final int BATCH = 1000;
    private static final int PROBE_SECONDS = 5;
    private static final int FLOOD_SECONDS = 10;

    private final Trial trial;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicInteger sent = new AtomicInteger();
    private final AtomicInteger acknowledged = new AtomicInteger();
    private final AtomicInteger refused = new AtomicInteger();
    private final String sessions;
    private final byte[] sharedViews;

    private Overload(Trial trial) {
        this.trial = trial;
        sessions = "flood-" + trial.random.nextLong() + "-";
        List<Playback> shared =
                Traffic.batch(new Random(trial.random.nextLong()), BATCH).subList(0, BATCH - 1);
        sharedViews =
                JsonMapper.shared().writeValueAsString(shared).substring(1).getBytes(UTF_8);
    }

    static void apply(Trial trial) throws InterruptedException {
        Overload load = new Overload(trial);
        load.flood(2 * load.probe());
        trial.measureLists("lists move after the flood");
    }

    private int probe() throws InterruptedException {
        try (Loops senders = new Loops(trial.history)) {
            for (int i = 0; i < 32; i++) {
                senders.repeat("probe", Duration.ZERO, () -> post().join());
            }
            Thread.sleep(2000);
            acknowledged.set(0);
            Thread.sleep(PROBE_SECONDS * 1000L);
            return Math.max(1, acknowledged.get() / PROBE_SECONDS);
        }
    }

    private void flood(int batchesPerSecond) {
        acknowledged.set(0);
        refused.set(0);
        List<CompletableFuture<Void>> posts = new ArrayList<>();
        long start = System.nanoTime();
        for (long i = 0; i < (long) FLOOD_SECONDS * batchesPerSecond; i++) {
            LockSupport.parkNanos(start + i * 1_000_000_000 / batchesPerSecond - System.nanoTime());
            posts.add(post());
        }
        posts.forEach(CompletableFuture::join);
        FaultLog.note("  offered %d views/s for %d s: of %d posts, %d got 202 and %d got 503; all over after %d s"
                .formatted(
                        batchesPerSecond * BATCH,
                        FLOOD_SECONDS,
                        posts.size(),
                        acknowledged.get(),
                        refused.get(),
                        Duration.ofNanos(System.nanoTime() - start).toSeconds()));
    }

    /** A post may also end without an answer, when ingest refuses it and hangs up while it is still being sent. */
    private CompletableFuture<Void> post() {
        Playback own = Playback.of("flood", sessions + sent.incrementAndGet(), "VN", Instant.now());
        byte[] head = ("[" + JsonMapper.shared().writeValueAsString(own) + ",").getBytes(UTF_8);
        return client.sendAsync(
                        trial.players
                                .next()
                                .POST(BodyPublishers.concat(
                                        BodyPublishers.ofByteArray(head), BodyPublishers.ofByteArray(sharedViews)))
                                .build(),
                        BodyHandlers.ofString())
                .handle((answer, noAnswer) -> {
                    if (answer != null && trial.players.isAcknowledgement(answer, BATCH)) {
                        trial.history.acknowledged(own);
                        acknowledged.incrementAndGet();
                    } else if (answer != null) {
                        refused.incrementAndGet();
                    }
                    return null;
                });
    }
}
