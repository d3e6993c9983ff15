package io.podium.counter.streams;

import io.podium.counter.merge.ListSink;
import io.podium.counter.merge.SharedIds;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.Punctuator;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * The whole counter.
 *
 * <pre>
 * views ─▶ read ─▶ before-commit ─▶ drain ─▶ deltas ─▶ ledger ─▶ partials ─▶ merge ─▶ list store
 *                                              ▲                               │
 *                                              └────────── requests ───────────┘
 * </pre>
 *
 * <p>There is a topic wherever the partitioning changes. {@code views} is split by video and session, so that repeats
 * meet and a viral video does not crowd one task. {@code deltas} is split by video, so that each total has one owner.
 * {@code partials} is split by window, and because the merge reads it committed, only committed results are published.
 */
public final class CounterTopology {
    public static final String TOTALS = "totals";
    public static final String REPEATS = "repeats";

    public static final String BUCKETS = "buckets";
    static final String LEADERS = "leaders";

    /** The stores that have a changelog. */
    public static final List<String> STORES = List.of(REPEATS, TOTALS, BUCKETS, LEADERS);

    static final String BEFORE_COMMIT = "before-commit";
    static final String MISSED_OUT = "missed-out";
    static final String REPORTS_OUT = "reports-out";
    static final String REQUESTS_OUT = "requests-out";
    static final String SERVED_OUT = "served-out";
    static final String UNREADABLE_VIEWS = "unreadable-views";
    static final String UNREADABLE_DELTAS = "unreadable-deltas";
    static final String UNREADABLE_REPORTS = "unreadable-reports";

    private static final Duration TICK = Duration.ofMillis(100);

    /** Records of {@code views} have no key, but a table drops keyless records, so all are read with the key 0. */
    private static final Serde<Integer> ZERO_KEY = Serdes.serdeFrom(new IntegerSerializer(), (topic, key) -> 0);

    @SuppressWarnings("removal") // The deprecated method is still the interface's only abstract one.
    private static final StreamPartitioner<Integer, byte[]> KEY_IS_PARTITION =
            (topic, partition, value, partitions) -> Optional.of(Set.of(partition));

    private CounterTopology() {}

    public static Topology build(Wiring wiring, Rules rules, CounterMetrics metrics, ListSink lists) {
        Topology topology = tierOne(wiring, new TierOne(wiring, rules, metrics));
        topology.addStateStore(store(wiring, REPEATS), "read", "drain");
        sink(topology, "deltas-out", wiring.writes().deltas(), "drain");
        sink(topology, UNREADABLE_VIEWS, wiring.writes().deadLetters(), "read");

        source(topology, "deltas-in", wiring.reads().deltas());
        ThreadLocal<TimeBudget> budgets = ThreadLocal.withInitial(() -> new TimeBudget(wiring.nanoClock()));
        topology.addProcessor("ledger", () -> new TierTwo(wiring, rules, metrics, budgets), "deltas-in");
        topology.addStateStore(store(wiring, TOTALS), "ledger");
        topology.addStateStore(store(wiring, BUCKETS), "ledger");
        topology.addStateStore(store(wiring, LEADERS), "ledger");
        sink(topology, MISSED_OUT, wiring.writes().deltas(), "ledger");
        sink(topology, REPORTS_OUT, wiring.writes().partials(), "ledger");
        sink(topology, UNREADABLE_DELTAS, wiring.writes().deadLetters(), "ledger");

        source(topology, "reports-in", wiring.reads().partials());
        SharedIds ids = new SharedIds(rules.partitioner().partitions());
        topology.addProcessor("merge", () -> new Merge(wiring, rules, ids, metrics, lists), "reports-in");
        sink(topology, REQUESTS_OUT, wiring.writes().deltas(), "merge");
        sink(topology, SERVED_OUT, wiring.writes().served(), "merge");
        sink(topology, UNREADABLE_REPORTS, wiring.writes().deadLetters(), "merge");
        return topology;
    }

    /** All tasks tick at the same instants, so that a thread does all of their work and then commits once. */
    static void onEveryTick(ProcessingContext context, Punctuator work) {
        context.schedule(Instant.EPOCH, TICK, PunctuationType.WALL_CLOCK_TIME, work);
    }

    /** Only the DSL can put a processor downstream of a store's cache. */
    private static Topology tierOne(Wiring wiring, TierOne tier) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream(
                        wiring.reads().views(),
                        Consumed.with(ZERO_KEY, Serdes.ByteArray()).withName("views-in"))
                .processValues(() -> tier.new Read(), Named.as("read"))
                .toTable(
                        Named.as(BEFORE_COMMIT),
                        Materialized.<Integer, byte[]>as(Stores.inMemoryKeyValueStore("commit-marker"))
                                .withKeySerde(Serdes.Integer())
                                .withValueSerde(Serdes.ByteArray())
                                .withCachingEnabled()
                                .withLoggingDisabled())
                .toStream(Named.as("at-commit"))
                .process(() -> tier.new Drain(), Named.as("drain"));
        return builder.build();
    }

    /** Caching is off: a store that is written while caches are being flushed could miss the commit. */
    private static StoreBuilder<KeyValueStore<Bytes, byte[]>> store(Wiring wiring, String name) {
        return Stores.keyValueStoreBuilder(wiring.stores().apply(name), Serdes.Bytes(), Serdes.ByteArray())
                .withCachingDisabled()
                .withLoggingEnabled(Map.of());
    }

    /** The records' own timestamps are of no use here, and a negative one would stop the thread. */
    private static void source(Topology topology, String name, String topic) {
        topology.addSource(
                AutoOffsetReset.earliest(),
                name,
                new WallclockTimestampExtractor(),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer(),
                topic);
    }

    private static void sink(Topology topology, String name, String topic, String parent) {
        topology.addSink(name, topic, new IntegerSerializer(), new ByteArraySerializer(), KEY_IS_PARTITION, parent);
    }
}
