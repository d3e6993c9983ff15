package io.podium.system.faults;

import static io.podium.system.kit.Deployment.TOPICS;
import static io.podium.system.kit.Patience.await;

import io.podium.core.VideoId;
import io.podium.core.log.Commands;
import io.podium.system.kit.Deployment.ServiceProcess;
import io.podium.system.kit.Playback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/**
 * Faults of the counters. The moment of a kill comes from a counter's metrics, which move as soon as a slice of work is
 * done and so before the transaction that holds it commits.
 */
final class CounterFaults {
    /** More than all partitions' heaps hold together. */
    private static final int BURST_VIDEOS = 6000;

    private CounterFaults() {}

    static void killMidBatch(Trial trial) throws IOException {
        killOnNext(trial, "views_total", () -> {});
    }

    static void killMidPublish(Trial trial) throws IOException {
        killOnNext(trial, "lists_written_total", () -> {});
    }

    /** A burst that is about to be an hour old leaves {@code 1h} at the turn of a minute. */
    static void killMidExpiry(Trial trial) throws IOException {
        burst(trial, Instant.now().minus(Duration.ofHours(1)).plusSeconds(5));
        killOnNext(trial, "work_seconds_count.*kind=\"expire\"", () -> {});
    }

    /** Hiding a burst empties the heaps that it had filled. */
    static void killMidRefill(Trial trial) throws IOException {
        List<String> videos = burst(trial, Instant.now());
        trial.awaitLists();
        killOnNext(
                trial,
                "refills_total",
                () -> trial.administrator.send(videos.stream()
                        .limit(BURST_VIDEOS * 5 / 6)
                        .map(video ->
                                Commands.on(VideoId.of(video)).setHidden(true).build())
                        .toList()));
    }

    /** The ids sort in this order, and before those of every earlier burst, so they lead New Zealand's lists. */
    private static List<String> burst(Trial trial, Instant viewedAt) {
        long countdown = Long.MAX_VALUE - System.currentTimeMillis();
        List<String> videos = IntStream.range(0, BURST_VIDEOS)
                .mapToObj(i -> "%d-%04d".formatted(countdown, i))
                .toList();
        trial.players.post(videos.stream()
                .map(video -> Playback.of(video, video, "NZ", viewedAt))
                .toList());
        return videos;
    }

    private static void killOnNext(Trial trial, String metric, Runnable provoke) throws IOException {
        String series = "podium_counter_" + metric;
        List<ServiceProcess> counters = trial.site.counters;
        Map<ServiceProcess, Double> before = new HashMap<>();
        counters.forEach(counter -> before.put(counter, counter.management().metric(series)));
        int first = trial.random.nextInt(counters.size());
        provoke.run();
        ServiceProcess victim = await(series + " to move")
                .pollInterval(Duration.ofMillis(30))
                .until(
                        () -> IntStream.range(first, first + counters.size())
                                .mapToObj(i -> counters.get(i % counters.size()))
                                .filter(counter -> counter.management().metric(series) > before.get(counter))
                                .limit(1)
                                .toList(),
                        found -> !found.isEmpty())
                .get(0);
        victim.process().kill();

        Map<Path, String> databases = databases(trial, victim);
        trial.measureLists("lists move after the kill");
        trial.site.heal();
        if (databases.isEmpty() || !databases(trial, victim).entrySet().containsAll(databases.entrySet())) {
            trial.history.complain(
                    "RocksDB was wiped after a kill: " + victim.process().logs());
        }
    }

    /** RocksDB names each database once, when it creates it. */
    private static Map<Path, String> databases(Trial trial, ServiceProcess counter) throws IOException {
        List<String> kept = trial.totalsChangelogHasForgotten
                ? List.of("repeats")
                : List.of("repeats", "totals", "buckets", "leaders");
        Map<Path, String> names = new HashMap<>();
        Path group = trial.site.deployment.stateFolder(counter).resolve(TOPICS.counterGroup());
        try (Stream<Path> tasks = Files.list(group)) {
            for (Path task : tasks.toList()) {
                for (String store : kept) {
                    Path identity = task.resolve(Path.of("rocksdb", store, "IDENTITY"));
                    if (Files.exists(identity)) {
                        names.put(identity, Files.readString(identity));
                    }
                }
            }
        }
        return names;
    }

    /** It wakes up believing that it still owns its tasks, with lists in hand that are older than those in Redis. */
    static void freeze(Trial trial) throws Exception {
        ServiceProcess victim = trial.pick(trial.site.counters);
        victim.process().signal("STOP");
        trial.measureLists("lists move after the freeze");
        trial.awaitLists();
        victim.process().signal("CONT");
        trial.measureLists("lists move after the thaw");
    }

    static void deleteState(Trial trial) throws IOException {
        ServiceProcess victim = trial.pick(trial.site.counters);
        victim.process().kill();
        Utils.delete(trial.site.deployment.stateFolder(victim).toFile());
        victim.process().start();
        trial.measureLists("lists move after the kill");
    }

    static void addAndRemove(Trial trial) {
        ServiceProcess added = trial.site.newCounter();
        trial.site.counters.add(added);
        trial.site.heal();
        await("the new counter to count").until(() -> added.management().metric("podium_counter_lag_seconds") > 0);
        trial.awaitLists();
        trial.site.retire(added);
        trial.measureLists("lists move after the removal");
    }

    static void restartInTurn(Trial trial) {
        for (ServiceProcess counter : trial.site.counters) {
            counter.process().stop();
            counter.process().start();
            trial.measureLists("lists move after the restart");
            trial.site.heal();
        }
    }
}
