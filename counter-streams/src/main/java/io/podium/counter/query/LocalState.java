package io.podium.counter.query;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.count.VideoCount;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.counter.ledger.TotalsKeys;
import io.podium.counter.tally.Shelf;
import io.podium.counter.topology.CounterTopology;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/** Reads the committed totals that this process holds, as owner or as standby. */
final class LocalState {
    /**
     * A standby or restoring store answers only if it is this recent. Further back its changelog may have been compacted,
     * so that it lacks videos whose latest record is still to come, and would give false zeros.
     */
    private static final Duration MAX_STALENESS = Duration.ofMinutes(5);

    private final KafkaStreams streams;
    private final Clock clock;

    LocalState(KafkaStreams streams, Clock clock) {
        this.streams = streams;
        this.clock = clock;
    }

    /** Empty if this process cannot answer truthfully for the partition, or holds only a copy and that is not allowed. */
    Optional<List<VideoCount>> counts(int partition, List<VideoId> videos, Country country, boolean allowCopy) {
        return read(
                        partition,
                        allowCopy,
                        (store, progress) -> videos.stream()
                                .map(video -> count(store, progress, video, country))
                                .toList())
                .filter(counts -> counts.get(0).to().isAfter(Instant.EPOCH));
    }

    Optional<Progress> progress(int partition) {
        return read(partition, true, (store, progress) -> progress);
    }

    private <T> Optional<T> read(
            int partition, boolean allowCopy, BiFunction<ReadOnlyKeyValueStore<Bytes, byte[]>, Progress, T> reader) {
        StoreQueryParameters<ReadOnlyKeyValueStore<Bytes, byte[]>> owned = StoreQueryParameters.fromNameAndType(
                        CounterTopology.TOTALS, QueryableStoreTypes.<Bytes, byte[]>keyValueStore())
                .withPartition(partition);
        Optional<T> answer = read(owned, 0, reader);
        return answer.isPresent() || !allowCopy
                ? answer
                : read(owned.enableStaleStores(), clock.millis() - MAX_STALENESS.toMillis(), reader);
    }

    private <T> Optional<T> read(
            StoreQueryParameters<ReadOnlyKeyValueStore<Bytes, byte[]>> query,
            long notBeforeMillis,
            BiFunction<ReadOnlyKeyValueStore<Bytes, byte[]>, Progress, T> reader) {
        try {
            ReadOnlyKeyValueStore<Bytes, byte[]> store = streams.store(query);
            // Progress is read first, so the totals are at least as new as the time given for them.
            Progress progress = progressOf(store);
            if (progress.getAppliedMillis() < notBeforeMillis) {
                return Optional.empty();
            }
            T answer = reader.apply(store, progress);
            // The store may have been wiped and reopened in between.
            return progressOf(store).getAppliedMillis() < progress.getAppliedMillis()
                    ? Optional.empty()
                    : Optional.of(answer);
        } catch (InvalidStateStoreException | IllegalStateException notHere) {
            return Optional.empty();
        }
    }

    private static Progress progressOf(ReadOnlyKeyValueStore<Bytes, byte[]> store) {
        return Shelf.parse(Progress.parser(), store.get(Bytes.wrap(TotalsKeys.progress())));
    }

    private static VideoCount count(
            ReadOnlyKeyValueStore<Bytes, byte[]> store, Progress progress, VideoId video, Country country) {
        VideoTotals totals = Shelf.parse(VideoTotals.parser(), store.get(Bytes.wrap(TotalsKeys.of(video))));
        int first = totals.getCountriesList().indexOf(country.number()) * Window.COUNT;
        List<Long> views =
                first < 0 ? List.of(0L, 0L, 0L, 0L) : totals.getViewsList().subList(first, first + Window.COUNT);
        return new VideoCount(
                video,
                views.get(Window.HOUR.number()),
                views.get(Window.DAY.number()),
                views.get(Window.MONTH.number()),
                views.get(Window.ALL.number()),
                Instant.ofEpochMilli(progress.getAppliedMillis()));
    }
}
