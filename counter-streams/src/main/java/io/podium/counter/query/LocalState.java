package io.podium.counter.query;

import io.podium.core.View;
import io.podium.core.list.ListReply;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Incident;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.counter.backup.BackupDesk;
import io.podium.counter.read.ImportedViews;
import io.podium.counter.state.LocalStores;
import io.podium.counter.step.Ledger;
import io.podium.counter.step.LiveState;
import io.podium.counter.streams.CounterTopology;
import io.podium.counter.streams.StreamsReader;
import io.podium.counter.streams.Wiring;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Positions;
import io.podium.counter.totals.TotalsKeys;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/** Reads the totals that this process holds, as owner or as standby. */
final class LocalState {
    /**
     * A standby or restoring store answers only if it is this recent. Further back its changelog may have been compacted,
     * so that it lacks videos whose latest record is still to come, and would give false zeros.
     */
    private static final Duration MAX_STALENESS = Duration.ofMinutes(5);

    private final Supplier<KafkaStreams> streams;
    private final Consumer<Throwable> onDamage;
    private final Wiring.Host process;
    private final Clock clock;

    LocalState(Supplier<KafkaStreams> streams, Wiring.Host process, Consumer<Throwable> onDamage, Clock clock) {
        this.streams = streams;
        this.process = process;
        this.onDamage = onDamage;
        this.clock = clock;
    }

    Instant now() {
        return clock.instant();
    }

    /** Empty unless this process merges the list's window. */
    Optional<ListReply> ask(WantedList wanted) {
        return Optional.ofNullable(process.demands().get(wanted.key().window()))
                .map(demand -> demand.ask(wanted, clock.millis()));
    }

    /** Throws unless this process counts that partition. */
    LiveState live(int partition) {
        return Optional.ofNullable(process.ledgers().get(partition))
                .orElseThrow(() -> new IllegalStateException("Partition " + partition + " is not counted here"));
    }

    /** Throws unless this process runs the query's source. */
    BackupDesk backups(Query query) {
        return BackupSources.isForReader(query)
                ? Optional.ofNullable(process.readers().get(query.getPartition()))
                        .orElseThrow(() ->
                                new IllegalStateException("Partition " + query.getPartition() + " is not read here"))
                : live(query.getPartition()).backups();
    }

    /** An idle counter takes a step only now and then, and somebody is waiting for the next. */
    void wake() {
        process.onTraffic().run();
    }

    Optional<Progress> progress(int partition) {
        return readAtAnyTime(partition, true, -1, StoredTotals::progress);
    }

    List<Incident> incidents(int partition) {
        long sinceMillis = clock.millis() - LogTime.DAY;
        return readAtAnyTime(partition, false, -1, StoredTotals::incidents).orElse(List.of()).stream()
                .filter(incident -> incident.getOngoing() || incident.getAtMillis() > sinceMillis)
                .toList();
    }

    /** Throws unless this process is reading that partition of {@code views}. */
    List<Boolean> imported(int partition, List<View> views) {
        ReadOnlyKeyValueStore<Bytes, byte[]> store = streams.get().store(owned(CounterTopology.REPEATS, partition));
        return views.stream()
                .map(view -> store.get(Bytes.wrap(ImportedViews.key(view))) != null)
                .toList();
    }

    private static StoreQueryParameters<ReadOnlyKeyValueStore<Bytes, byte[]>> owned(String store, int partition) {
        return StoreQueryParameters.fromNameAndType(store, QueryableStoreTypes.<Bytes, byte[]>keyValueStore())
                .withPartition(partition);
    }

    /** Empty if this process cannot answer truthfully for the partition, or holds only a copy and that is not allowed. */
    <T> Optional<T> read(int partition, boolean allowCopy, long appliedPastMillis, Function<StoredTotals, T> reader) {
        // Windows that end in the future have lost views that the true ones hold.
        long futureMillis = clock.millis() + LogTime.FUTURE;
        return readAtAnyTime(
                        partition,
                        allowCopy,
                        appliedPastMillis,
                        totals -> totals.progress().getAppliedMillis() > futureMillis
                                        || Ledger.isUpgrading(totals.progress())
                                ? Optional.<T>empty()
                                : Optional.of(reader.apply(totals)))
                .flatMap(answer -> answer);
    }

    private <T> Optional<T> readAtAnyTime(
            int partition, boolean allowCopy, long appliedPastMillis, Function<StoredTotals, T> reader) {
        StoreQueryParameters<ReadOnlyKeyValueStore<Bytes, byte[]>> owned = owned(CounterTopology.TOTALS, partition);
        Optional<T> answer = read(owned, appliedPastMillis, reader);
        long recentMillis = clock.millis() - MAX_STALENESS.toMillis();
        return answer.isPresent() || !allowCopy
                ? answer
                : read(owned.enableStaleStores(), Math.max(appliedPastMillis, recentMillis), reader);
    }

    private <T> Optional<T> read(
            StoreQueryParameters<ReadOnlyKeyValueStore<Bytes, byte[]>> query,
            long appliedPastMillis,
            Function<StoredTotals, T> reader) {
        try {
            ReadOnlyKeyValueStore<Bytes, byte[]> store = streams.get().store(query);
            // Progress is read first, so the totals are at least as new as the time given for them.
            Progress progress = progressOf(store);
            if (progress.getAppliedMillis() <= appliedPastMillis) {
                return Optional.empty();
            }
            StoreQueryParameters<ReadOnlyKeyValueStore<Bytes, byte[]>> buckets =
                    owned(CounterTopology.BUCKETS, query.partition());
            T answer = reader.apply(new StoredTotals(
                    new StreamsReader(store),
                    () -> new StreamsReader(
                            streams.get().store(query.staleStoresEnabled() ? buckets.enableStaleStores() : buckets)),
                    Optional.ofNullable(process.ledgers().get(query.partition()))
                            .map(LiveState::table)
                            .orElse(null),
                    progress));
            // The store may have been wiped and reopened in between.
            return progressOf(store).getAppliedMillis() < progress.getAppliedMillis()
                    ? Optional.empty()
                    : Optional.of(answer);
        } catch (InvalidStateStoreException | IllegalStateException notHere) {
            return Optional.empty();
        }
    }

    /** Damage that only queries meet must be reported too, or they would fail for ever. */
    <T> T reportingDamage(Supplier<T> query) {
        try {
            return query.get();
        } catch (ProcessorStateException e) {
            if (LocalStores.isDamage(e)) {
                onDamage.accept(e);
            }
            throw e;
        }
    }

    private static Progress progressOf(ReadOnlyKeyValueStore<Bytes, byte[]> store) {
        return Positions.parse(Progress.parser(), store.get(Bytes.wrap(TotalsKeys.progress())));
    }
}
