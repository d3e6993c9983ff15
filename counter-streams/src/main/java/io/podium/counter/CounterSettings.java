package io.podium.counter;

import io.podium.core.list.TopKList;
import io.podium.core.log.Partitioner;
import io.podium.counter.model.HistoryRules;
import io.podium.counter.model.Rules;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The counter's settings. {@code docs/settings.md} describes each.
 *
 * @param instanceId turns on static membership, so that a restart within the session timeout moves no task
 * @param advertisedUrl where other counters reach this one; setting it turns on the internal query route
 */
@ConfigurationProperties("podium.counter")
public record CounterSettings(
        @DefaultValue("podium-state") Path stateDir,
        @Nullable String instanceId,
        @Nullable URI advertisedUrl,
        @DefaultValue("2") int threads,
        @DefaultValue("0") int standbyReplicas,
        @DefaultValue("15s") Duration sessionTimeout,
        @Nullable Duration commitInterval,
        @DefaultValue("10s") Duration transactionTimeout,
        @DefaultValue("1s") Duration epoch,
        @DefaultValue("1m") Duration repeatMemory,
        @Nullable Integer repeatCapacity,
        @DefaultValue("512MB") DataSize storeMemory,
        @Nullable Integer liveLists,
        @DefaultValue("false") boolean knownVideosOnly) {

    /** Enough for several seconds of the peak in one of 8 partitions, so that a counter that falls behind does less. */
    private static final int SLICE_VIDEOS = 49_152;

    /** In one step, over all partitions. Writing this many records takes about a hundredth of a second. */
    private static final int WRITE_THROUGH_VIDEOS = 2048;

    private static final int MAX_REPEAT_CAPACITY = 500_000_000;
    private static final int BYTES_PER_REMEMBERED_VIEW = 18;
    private static final double REPEATS_HEAP_SHARE = 0.35;
    private static final double ACTIVE_HEAP_SHARE = 0.25;
    private static final int USUAL_LIVE_LISTS = 4096;
    private static final int MAX_LIVE_LISTS = 100_000;

    /** At their largest, the lists of all windows together then take a quarter of the heap. */
    private static final int HEAP_BYTES_PER_LIVE_LIST = 512 << 10;

    private static final Duration SECOND = Duration.ofSeconds(1);

    public CounterSettings {
        require(
                instanceId == null || instanceId.matches("[A-Za-z0-9._-]{1,200}"),
                "instance-id must be 1 to 200 letters, digits, dots, hyphens or underscores");
        require(
                advertisedUrl == null
                        || ("http".equals(advertisedUrl.getScheme())
                                && advertisedUrl.getHost() != null
                                && advertisedUrl.getPort() > 0),
                "advertised-url must look like http://host:port");
        require(threads >= 1 && threads <= 256, "threads must be from 1 to 256");
        require(standbyReplicas >= 0 && standbyReplicas <= 8, "standby-replicas must be from 0 to 8");
        require(within(sessionTimeout, SECOND, Duration.ofMinutes(30)), "session-timeout must be from 1s to 30m");
        require(
                within(transactionTimeout, Duration.ofSeconds(3), Duration.ofMinutes(15)),
                "transaction-timeout must be from 3s to 15m");
        require(
                commitInterval == null
                        || within(commitInterval, Duration.ofMillis(50), transactionTimeout.dividedBy(2)),
                "commit-interval must be from 50ms to half of transaction-timeout");
        require(
                epoch.toMillis() % 1000 == 0 && epoch.toSeconds() >= 1 && 60 % epoch.toSeconds() == 0,
                "epoch must be a whole number of seconds that divides a minute");
        require(
                within(repeatMemory, Duration.ofMinutes(1), Duration.ofDays(2)),
                "repeat-memory must be from 1m to 48h");
        require(
                repeatCapacity == null || (repeatCapacity >= 1000 && repeatCapacity <= MAX_REPEAT_CAPACITY),
                "repeat-capacity must be from 1000 to " + MAX_REPEAT_CAPACITY);
        require(
                liveLists == null || (liveLists >= 0 && liveLists <= MAX_LIVE_LISTS),
                "live-lists must be from 0 to " + MAX_LIVE_LISTS);
        require(storeMemory.toMegabytes() >= 32, "store-memory must be at least 32MB");
    }

    /** Each epoch and each report asks for a commit, so this is for the work in between. */
    Duration longestBetweenCommits() {
        return commitInterval != null
                ? commitInterval
                : transactionTimeout.multipliedBy(3).dividedBy(10);
    }

    Rules rules(Partitioner partitioner, HistoryRules history) {
        return new Rules(
                partitioner,
                epoch.toMillis(),
                repeatMemory.toMillis(),
                repeatCapacity != null
                        ? repeatCapacity
                        : (int) Math.min(
                                MAX_REPEAT_CAPACITY,
                                heapShare(REPEATS_HEAP_SHARE, partitioner) / BYTES_PER_REMEMBERED_VIEW),
                TopKList.MAX_K,
                Rules.usualDepth(TopKList.MAX_K, partitioner.partitions()),
                SLICE_VIDEOS,
                WRITE_THROUGH_VIDEOS / partitioner.partitions(),
                heapShare(ACTIVE_HEAP_SHARE, partitioner),
                liveLists != null
                        ? liveLists
                        : (int) Math.min(USUAL_LIVE_LISTS, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_LIVE_LIST),
                knownVideosOnly,
                history);
    }

    /** Safe even when every other counter has gone and this one holds all of the partitions. */
    private static long heapShare(double share, Partitioner partitioner) {
        return (long) (Runtime.getRuntime().maxMemory() * share / partitioner.partitions());
    }

    private static boolean within(Duration value, Duration min, Duration max) {
        return value.compareTo(min) >= 0 && value.compareTo(max) <= 0;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("podium.counter." + rule);
        }
    }
}
