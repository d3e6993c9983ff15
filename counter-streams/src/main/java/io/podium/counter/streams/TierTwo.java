package io.podium.counter.streams;

import io.podium.core.Window;
import io.podium.core.proto.CounterProto.PartialReport;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.CounterMetrics.Stage;
import io.podium.counter.model.Rules;
import io.podium.counter.step.Ledger;
import io.podium.counter.step.LiveState;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Runs a {@link Ledger}. Records are only filed as they come; the work is done in slices from a punctuator. */
@SuppressWarnings("NullAway.Init")
final class TierTwo implements Processor<byte[], byte[], Integer, byte[]> {
    private final Wiring wiring;
    private final Rules rules;
    private final CounterMetrics metrics;
    private final ThreadLocal<TimeBudget> budgets;
    private final ScanAllowance scans;

    private ProcessorContext<Integer, byte[]> context;
    private DeadLetters deadLetters;
    private Ledger ledger;
    private int partition;
    private LiveState live;
    private TimeBudget budget;

    TierTwo(Wiring wiring, Rules rules, CounterMetrics metrics, ThreadLocal<TimeBudget> budgets) {
        this.budgets = budgets;
        this.scans = new ScanAllowance(wiring.nanoClock());
        this.wiring = wiring;
        this.rules = rules;
        this.metrics = metrics;
    }

    @Override
    public void init(ProcessorContext<Integer, byte[]> context) {
        this.context = context;
        deadLetters = new DeadLetters(context, metrics);
        Ledger.Stores stores = new Ledger.Stores(
                StreamsStore.of(context, CounterTopology.TOTALS),
                StreamsStore.of(context, CounterTopology.BUCKETS),
                StreamsStore.of(context, CounterTopology.LEADERS));
        partition = wiring.partitionOf().applyAsInt(context);
        live = LiveState.of(rules);
        ledger = new Ledger(partition, rules, stores, live, metrics, this::send);
        wiring.process().ledgers().put(partition, live);
        budget = budgets.get();
        budget.join(this);
        CounterTopology.onEveryTick(context, this::work);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        long offset = context.recordMetadata().orElseThrow().offset();
        long nowMillis = context.currentSystemTimeMs();
        deadLetters.read(
                record.value(),
                value -> ledger.receive(offset, nowMillis, value)
                        .ifPresent(missed -> context.forward(
                                new Record<>(wiring.partitionOf().applyAsInt(context), missed.toByteArray(), nowMillis),
                                CounterTopology.MISSED_OUT)),
                (value, headers) ->
                        context.forward(new Record<>(0, value, nowMillis, headers), CounterTopology.UNREADABLE_DELTAS));
    }

    private void work(long nowMillis) {
        Optional<String> doubt = wiring.process().clockDoubt().get();
        if (doubt.isPresent()) {
            ledger.awaitClock(nowMillis, doubt.get());
            return;
        }
        budget.resume();
        while (budget.allowsStep()
                && (ledger.step(nowMillis)
                        || scans.spend(budget.tasks(), () -> ledger.fill(nowMillis))
                        || (budget.allowsMaintenance() && ledger.maintain(nowMillis)))) {
            budget.worked();
        }
    }

    private void send(PartialReport report) {
        context.forward(
                new Record<>(
                        Window.ofNumber(report.getWindow()).mergePartition(),
                        report.toByteArray(),
                        context.currentSystemTimeMs()),
                CounterTopology.REPORTS_OUT);
        context.commit();
    }

    @Override
    public void close() {
        // A task that failed while it was restoring is closed without having been opened.
        if (ledger != null) {
            budget.leave(this);
            live.backups().close();
            wiring.process().ledgers().remove(partition, live);
            metrics.reached(Stage.APPLY, partition, 0);
        }
    }
}
