package io.podium.counter.streams;

import io.podium.core.Window;
import io.podium.core.list.TopKList;
import io.podium.counter.merge.ListSink;
import io.podium.counter.merge.Merger;
import io.podium.counter.merge.Mergers;
import io.podium.counter.merge.MidnightLists;
import io.podium.counter.merge.SharedIds;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.CounterMetrics.Stage;
import io.podium.counter.model.CounterMetrics.Work;
import io.podium.counter.model.Rules;
import java.util.List;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Runs the {@link Mergers} of one partition of {@code partials}. */
@SuppressWarnings("NullAway.Init")
final class Merge implements Processor<byte[], byte[], Integer, byte[]> {
    private final Wiring wiring;
    private final Rules rules;
    private final SharedIds ids;
    private final CounterMetrics metrics;
    private final ListSink sink;

    private ProcessorContext<Integer, byte[]> context;
    private DeadLetters deadLetters;
    private int partition;
    private Mergers mergers;
    private MidnightLists midnight;

    Merge(Wiring wiring, Rules rules, SharedIds ids, CounterMetrics metrics, ListSink sink) {
        this.wiring = wiring;
        this.rules = rules;
        this.ids = ids;
        this.metrics = metrics;
        this.sink = sink;
    }

    @Override
    public void init(ProcessorContext<Integer, byte[]> context) {
        this.context = context;
        deadLetters = new DeadLetters(context, metrics);
        partition = wiring.partitionOf().applyAsInt(context) % Window.MERGES;
        mergers = Mergers.of(partition, rules, ids, metrics);
        mergers.all().forEach(merger -> wiring.process().demands().put(merger.window(), merger.demand()));
        midnight = new MidnightLists();
        CounterTopology.onEveryTick(context, nowMillis -> mergers.all().forEach(merger -> merge(merger, nowMillis)));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        long nowMillis = context.currentSystemTimeMs();
        deadLetters.read(
                record.value(),
                mergers::receive,
                (value, headers) -> context.forward(
                        new Record<>(0, value, nowMillis, headers), CounterTopology.UNREADABLE_REPORTS));
    }

    private void merge(Merger merger, long nowMillis) {
        long start = System.nanoTime();
        // After an outage there is a round for each midnight.
        for (List<TopKList> lists = merger.merge(nowMillis); !lists.isEmpty(); lists = merger.merge(nowMillis)) {
            sink.accept(lists);
            lists.stream()
                    .filter(midnight::shouldKeep)
                    .forEach(list ->
                            context.forward(new Record<>(0, list.encode(), nowMillis), CounterTopology.SERVED_OUT));
            metrics.worked(Work.MERGE, start);
            metrics.reached(Stage.MERGE, partition, lists.get(0).to().toEpochMilli());
            start = System.nanoTime();
        }
        metrics.liveLists(merger.window(), merger.demand().room());
        merger.drainRequests(nowMillis, (request, source) -> {
            context.forward(new Record<>(source, request.toByteArray(), nowMillis), CounterTopology.REQUESTS_OUT);
            context.commit();
        });
    }

    @Override
    public void close() {
        for (Merger merger : mergers.all()) {
            wiring.process().demands().remove(merger.window(), merger.demand());
            metrics.liveLists(merger.window(), 0);
            sink.release(merger.window());
        }
        metrics.reached(Stage.MERGE, partition, 0);
    }
}
