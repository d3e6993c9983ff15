package io.podium.counter.streams;

import io.podium.core.Window;
import io.podium.core.log.Topics;
import io.podium.counter.backup.BackupDesk;
import io.podium.counter.merge.ListDemand;
import io.podium.counter.step.LiveState;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;

/**
 * What the topology is connected to.
 *
 * <p>{@code TopologyTestDriver} has one partition, and feeds a topology's output straight back to it. A test of several
 * partitions therefore runs a driver for each, has them write to other topics than they read, and carries records across.
 *
 * @param partitionOf which partition a task stands for
 * @param nanoClock measures how long a thread has worked without committing
 * @param process what the tasks share with the rest of their process
 */
public record Wiring(
        Topics reads,
        Topics writes,
        Function<String, KeyValueBytesStoreSupplier> stores,
        ToIntFunction<ProcessingContext> partitionOf,
        LongSupplier nanoClock,
        Host process) {

    /**
     * The process around the tasks.
     *
     * @param clockDoubt why the wall clock is not to be trusted just now, if it is not
     * @param onTraffic told of each record of {@code views} that is not a heartbeat
     * @param ledgers by partition, for queries; one is here while its task runs here
     * @param readers the same for the partitions of {@code views}
     * @param demands the same for the merge of each window
     */
    public record Host(
            Supplier<Optional<String>> clockDoubt,
            Runnable onTraffic,
            Map<Integer, LiveState> ledgers,
            Map<Integer, BackupDesk> readers,
            Map<Window, ListDemand> demands) {
        public Host(Supplier<Optional<String>> clockDoubt, Runnable onTraffic) {
            this(
                    clockDoubt,
                    onTraffic,
                    new ConcurrentHashMap<>(),
                    new ConcurrentHashMap<>(),
                    new ConcurrentHashMap<>());
        }

        /** One that takes no interest. */
        public static Host none() {
            return new Host(Optional::empty, () -> {});
        }
    }

    public static Wiring production(Topics topics, Function<String, KeyValueBytesStoreSupplier> stores, Host process) {
        return new Wiring(topics, topics, stores, context -> context.taskId().partition(), System::nanoTime, process);
    }
}
