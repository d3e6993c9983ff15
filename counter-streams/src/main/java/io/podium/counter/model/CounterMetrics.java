package io.podium.counter.model;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.podium.core.Window;
import io.podium.core.log.Topics;
import io.podium.core.proto.DeltasProto.Incident;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * One counter's metrics. Every view that ingest accepted is either counted or a repeat.
 *
 * <p>They are not transactional: work that is redone after a crash is measured twice, though it is counted once.
 */
public final class CounterMetrics {
    /** The kinds of slice that tier 2 works in. */
    public enum Work {
        APPLY,
        EXPIRE,
        COMPACT,
        REFILL,
        FILL,
        CHART,
        FILE,
        REPORT,
        MERGE
    }

    /** The stages whose distance from the present is measured, each by its own partitions. */
    public enum Stage {
        READ,
        APPLY,
        MERGE
    }

    private static final Duration RECENT = Duration.ofHours(1);

    private final MeterRegistry registry;
    private final Tags tags;
    private final Clock clock;
    private final List<Counter> counted;
    private final List<Counter> repeats;
    private final List<List<AtomicLong>> reachedMillis;
    private final Map<Incident.Kind, AtomicLong> incidentMillis = new EnumMap<>(Incident.Kind.class);
    private final List<AtomicLong> liveLists;
    private final Counter clamped;
    private final Counter importedCounted;
    private final Counter importedRepeats;

    public CounterMetrics(MeterRegistry registry, Topics topics, int partitions, Clock clock) {
        this.registry = registry;
        this.tags = Tags.of("charts", topics.namespace());
        this.clock = clock;
        this.counted = perPartition(partitions, "counted");
        this.repeats = perPartition(partitions, "repeat");
        this.reachedMillis =
                List.of(lags(Stage.READ, partitions), lags(Stage.APPLY, partitions), lags(Stage.MERGE, Window.MERGES));
        this.liveLists = Window.EVERY.stream()
                .map(window -> registry.gauge(
                        "podium.counter.live.lists", tags.and("window", window.label()), new AtomicLong()))
                .toList();
        this.clamped = counter("clamped");
        this.importedCounted = counter("imported.views", "outcome", "counted");
        this.importedRepeats = counter("imported.views", "outcome", "repeat");
        // A series that first appears with its first event hides that event from increase().
        List.of("records.lost", "records.reread", "repeats.spilled", "refills", "fills", "lists.held", "dead.letters")
                .forEach(this::counter);
        List.of("ok", "failed").forEach(outcome -> counter("lists.written", "outcome", outcome));
        for (Incident.Kind kind : List.of(Incident.Kind.CLOCK, Incident.Kind.VIEWS, Incident.Kind.DELTAS)) {
            incidentMillis.put(
                    kind,
                    registry.gauge(
                            "podium.counter.recent.incident",
                            tags.and("kind", label(kind)),
                            new AtomicLong(),
                            atMillis -> Math.abs(clock.millis() - atMillis.get()) < RECENT.toMillis() ? 1 : 0));
        }
        List.of(Work.values()).forEach(this::timer);
    }

    public void read(int partition, int countedViews, int repeatedViews) {
        counted.get(partition).increment(countedViews);
        repeats.get(partition).increment(repeatedViews);
    }

    public void imported(boolean counts) {
        (counts ? importedCounted : importedRepeats).increment();
    }

    /** A view's time or a record's log time lay more than a minute in the future. */
    public void clamped() {
        clamped.increment();
    }

    /** Kafka deleted records before they were read. */
    public void lost(long records) {
        counter("records.lost").increment((double) records);
    }

    /** A record was read again after Kafka forgot the group's offsets, and was passed over. */
    public void alreadyCounted() {
        counter("records.reread").increment();
    }

    /** The repeat tables were full, so a recent minute is now looked up on disk. */
    public void repeatsSpilled() {
        counter("repeats.spilled").increment();
    }

    public void incident(Incident.Kind kind, long atMillis) {
        Objects.requireNonNull(incidentMillis.get(kind)).set(atMillis);
    }

    public void deadLetter() {
        counter("dead.letters").increment();
    }

    public void refillStarted() {
        counter("refills").increment();
    }

    public void fillStarted() {
        counter("fills").increment();
    }

    /** How much of the room for one window's filtered lists is in use, or 0 once its merge has left this process. */
    public void liveLists(Window window, int room) {
        liveLists.get(Window.EVERY.indexOf(window)).set(room);
    }

    /** The partitions' ceilings could not prove a list, so it kept its previous version. */
    public void listHeld() {
        counter("lists.held").increment();
    }

    public void listWritten(boolean ok) {
        counter("lists.written", "outcome", ok ? "ok" : "failed").increment();
    }

    public void worked(Work work, long startNanos) {
        timer(work).record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
    }

    /** Notes the log time that a task has reached, or 0 once the task has left this process. */
    public void reached(Stage stage, int partition, long logTimeMillis) {
        int index = switch (stage) {
            case READ -> 0;
            case APPLY -> 1;
            case MERGE -> 2;
        };
        reachedMillis.get(index).get(partition).set(logTimeMillis);
    }

    private List<Counter> perPartition(int partitions, String outcome) {
        return IntStream.range(0, partitions)
                .mapToObj(partition -> counter("views", "outcome", outcome, "partition", Integer.toString(partition)))
                .toList();
    }

    private List<AtomicLong> lags(Stage stage, int partitions) {
        return IntStream.range(0, partitions)
                .mapToObj(partition -> registry.gauge(
                        "podium.counter.lag.seconds",
                        tags.and("stage", label(stage), "partition", Integer.toString(partition)),
                        new AtomicLong(),
                        reached -> reached.get() == 0 ? 0 : (clock.millis() - reached.get()) / 1000.0))
                .toList();
    }

    private Counter counter(String name, String... extraTags) {
        return registry.counter("podium.counter." + name, tags.and(extraTags));
    }

    private Timer timer(Work work) {
        return registry.timer("podium.counter.work", tags.and("kind", label(work)));
    }

    private static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
