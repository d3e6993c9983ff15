package io.podium.peers;

import io.podium.load.Prefill;
import io.podium.load.workload.Audience;
import io.podium.load.workload.Workload;
import io.podium.peers.job.StreamsDslJob;
import io.podium.testing.KafkaBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ExecutionException;

/**
 * Runs the entrants that its arguments name, one at a time, and prints their views per CPU-second. The broker and the
 * feeder live in this process, so no entrant pays for them. {@code scripts/bench} sets the {@code race.*} properties.
 */
public final class Race {
    private static final int PREFILL_RATE = 150_000;

    private enum Entrant {
        COUNTER("The whole job, fed live: repeats, 4 sliding windows, 1,004 lists every epoch, exactly once."),
        COUNTER_BACKLOG("""
                The whole job on a prefilled topic, from a cold JVM, with the buckets' views in the total.
                A backlog is applied in steps of a minute or more, which cost less than live epochs."""),
        FLINK_SQL("""
                First row per (session, video), never forgotten; one unbounded count; Top-N of 1,000 for 201 lists.
                Mini-batches of 5 s, two-phase aggregation, no rank numbers, a Top-N cache that holds every list.
                RocksDB with Bloom filters and 1 GiB, incremental checkpoints every 30 s, object reuse."""),
        FLINK_DATASTREAM("""
                Repeats dropped by fingerprint for 5 minutes; sums combined between 5 s checkpoints; one state
                record a video; one unbounded count; 201 lists on the heap, outside the checkpoints.
                RocksDB with Bloom filters and 1 GiB, incremental checkpoints, object reuse."""),
        STREAMS_DSL("""
                Repeats dropped in a window store; groupByKey().count(), unbounded; 201 lists on the heap only.
                Exactly once, RocksDB, a 512 MiB record cache, a commit every 5 s, lz4."""),
        REDIS("""
                SET NX EX for repeats, then ZINCRBY on 201 sets, with no windows and no persistence. The client
                pipelines, combines 5 s of views first, and is not charged."""),
        CLICKHOUSE("""
                Only the inserts, a second's views at a time, into one MergeTree table that keeps the repeats.
                A query makes the 201 lists, and drops repeats as it counts.""");

        private final String job;

        Entrant(String job) {
            this.job = job;
        }
    }

    private Race() {}

    public static void main(String[] names) throws InterruptedException {
        boolean failed = false;
        try (KafkaBroker broker = KafkaBroker.started()) {
            RaceSetup course = course(broker);
            System.out.printf(
                    Locale.ROOT,
                    "%-17s %,d videos, 8 partitions; %d s of warm-up and %d s measured, at %,d views/s%n",
                    "views",
                    course.workload().audience().videos(),
                    course.warmUp().toSeconds(),
                    course.duration().toSeconds(),
                    course.rate());
            Score counter = null;
            for (String name : names) {
                Entrant entrant = Entrant.valueOf(name.replace('-', '_').toUpperCase(Locale.ROOT));
                try {
                    Score score = run(entrant, name, course);
                    counter = entrant == Entrant.COUNTER ? score : counter;
                    print(name, entrant, score, Objects.requireNonNullElse(counter, score));
                } catch (IOException | ExecutionException | IllegalStateException e) {
                    System.out.printf("%-17s FAILED: %s%n", name, e.getMessage());
                    failed = true;
                }
            }
        }
        System.exit(failed ? 1 : 0);
    }

    private static RaceSetup course(KafkaBroker broker) {
        Audience standard = Audience.STANDARD;
        Audience audience = new Audience(number("videos"), standard.skew(), standard.countries(), 0, standard.seed());
        return new RaceSetup(
                broker.bootstrapServers(),
                Path.of(System.getProperty("java.io.tmpdir")),
                new Workload(audience, 0),
                number("rate"),
                time("warm-up"),
                time("duration"),
                new Prefill(false, number("minute-views"), number("hour-views"), false, PREFILL_RATE));
    }

    private static String property(String name) {
        return Objects.requireNonNull(System.getProperty("race." + name), name);
    }

    private static int number(String name) {
        return Integer.parseInt(property(name));
    }

    private static Duration time(String name) {
        return Duration.parse("PT" + property(name));
    }

    private static Score run(Entrant entrant, String name, RaceSetup course)
            throws IOException, ExecutionException, InterruptedException {
        return switch (entrant) {
            case COUNTER -> CounterAlone.live(course, name);
            case COUNTER_BACKLOG -> CounterAlone.backlog(course, name);
            case FLINK_SQL -> StreamPeer.race(course, name, property("flink"), "io.podium.flink.SqlJob");
            case FLINK_DATASTREAM -> StreamPeer.race(course, name, property("flink"), "io.podium.flink.DataStreamJob");
            case STREAMS_DSL ->
                StreamPeer.race(course, name, System.getProperty("java.class.path"), StreamsDslJob.class.getName());
            case REDIS -> RedisPeer.race(course);
            case CLICKHOUSE -> ClickHousePeer.race(course);
        };
    }

    private static void print(String name, Entrant entrant, Score score, Score counter) {
        System.out.printf(
                Locale.ROOT,
                "%-17s %,.0f views per CPU-second (%,d in %.1f CPU-s), %,d lists exact",
                name,
                score.viewsPerCpuSecond(),
                score.views(),
                score.cpuSeconds(),
                score.lists());
        if (!score.equals(counter)) {
            System.out.printf(
                    Locale.ROOT,
                    "; the live counter does %.1f times that",
                    counter.viewsPerCpuSecond() / score.viewsPerCpuSecond());
        }
        System.out.print("\n" + (entrant.job + "\n" + score.note()).strip().indent(18));
    }
}
