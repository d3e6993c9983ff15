package io.podium.counter.streams;

import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.CounterMetrics.Stage;
import io.podium.counter.model.Rules;
import io.podium.counter.read.ViewReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.api.FixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * The two processors of tier 1, which share each task's {@link ViewReader}.
 *
 * <p>The reader's buffer must drain inside the transaction that commits its offsets, and Kafka Streams has no pre-commit
 * hook. But it does flush store caches before every commit. So {@link Read} drops a marker into a cached table, and
 * {@link Drain}, downstream of that table, gets the marker when the cache is flushed.
 */
final class TierOne {
    private static final byte[] MARKER = {};

    private static final class Buffer {
        final ViewReader reader;
        boolean marked;

        Buffer(ViewReader reader) {
            this.reader = reader;
        }
    }

    private final Map<TaskId, Buffer> buffers = new ConcurrentHashMap<>();
    private final Wiring wiring;
    private final Rules rules;
    private final CounterMetrics metrics;

    TierOne(Wiring wiring, Rules rules, CounterMetrics metrics) {
        this.wiring = wiring;
        this.rules = rules;
        this.metrics = metrics;
    }

    /** Kafka Streams calls {@code init} again after an aborted transaction, which is what discards the old buffer. */
    @SuppressWarnings("NullAway.Init")
    final class Read implements FixedKeyProcessor<Integer, byte[], byte[]> {
        private FixedKeyProcessorContext<Integer, byte[]> context;
        private DeadLetters deadLetters;
        private Buffer buffer;
        private int partition;

        @Override
        public void init(FixedKeyProcessorContext<Integer, byte[]> context) {
            this.context = context;
            deadLetters = new DeadLetters(context, metrics);
            partition = wiring.partitionOf().applyAsInt(context);
            buffer = new Buffer(
                    new ViewReader(partition, rules, StreamsStore.of(context, CounterTopology.REPEATS), metrics));
            buffers.put(context.taskId(), buffer);
            wiring.process().readers().put(partition, buffer.reader.backups());
            // Not at the epoch's last record: by the next tick the thread's other tasks have read theirs, and one
            // commit serves all.
            CounterTopology.onEveryTick(context, nowMillis -> {
                if (buffer.reader.isAwaited(nowMillis)) {
                    context.commit();
                }
            });
        }

        @Override
        public void process(FixedKeyRecord<Integer, byte[]> record) {
            long offset = context.recordMetadata().orElseThrow().offset();
            long nowMillis = context.currentSystemTimeMs();
            deadLetters.read(
                    record.value(),
                    value -> buffer.reader.read(offset, record.timestamp(), nowMillis, value),
                    (value, headers) -> context.forward(
                            record.withValue(value).withHeaders(headers).withTimestamp(nowMillis),
                            CounterTopology.UNREADABLE_VIEWS));
            metrics.reached(Stage.READ, partition, record.timestamp());
            if (record.value() != null && record.value().length > 0) {
                wiring.process().onTraffic().run();
            }
            if (!buffer.marked) {
                buffer.marked = true;
                context.forward(record.withValue(MARKER).withTimestamp(0), CounterTopology.BEFORE_COMMIT);
            }
            if (buffer.reader.isFull()) {
                context.commit();
            }
        }

        @Override
        public void close() {
            buffers.remove(context.taskId(), buffer);
            // A task that failed while it was restoring is closed without having been opened.
            if (buffer != null) {
                wiring.process().readers().remove(partition, buffer.reader.backups());
                buffer.reader.backups().close();
            }
            metrics.reached(Stage.READ, partition, 0);
        }
    }

    @SuppressWarnings("NullAway.Init")
    final class Drain implements Processor<Integer, byte[], Integer, byte[]> {
        private ProcessorContext<Integer, byte[]> context;

        @Override
        public void init(ProcessorContext<Integer, byte[]> context) {
            this.context = context;
        }

        @Override
        public void process(Record<Integer, byte[]> marker) {
            Buffer buffer = buffers.get(context.taskId());
            // A task that is being closed after a failure flushes its cache too, into a transaction that will abort.
            if (buffer != null) {
                buffer.marked = false;
                buffer.reader.drain((delta, owner) ->
                        context.forward(new Record<>(owner, delta.toByteArray(), context.currentSystemTimeMs())));
            }
        }
    }
}
