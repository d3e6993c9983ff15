package io.podium.counter.query;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.count.PartitionProgress;
import io.podium.core.count.VideoCount;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.log.Partitioner;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Answers from this process's state alone, on a few threads of its own, since RocksDB may wait for the disk. */
final class LocalQueries implements VideoCounts, AutoCloseable {
    private static final int THREADS = 4;
    private static final int MAX_WAITING = 4096;
    private static final int MAX_WAITING_SCANS = 512;
    private static final int TIMEOUT_SECONDS = 2;

    private final LocalState state;
    private final Partitioner partitioner;
    private final ExecutorService readers;

    /** For reads that may take a while, so that they cannot crowd out counts and details. */
    private final ExecutorService scanners;

    private final boolean allowCopy;

    LocalQueries(LocalState state, Partitioner partitioner) {
        this(
                state,
                partitioner,
                pool(THREADS, MAX_WAITING, "podium-queries-"),
                pool(Math.max(2, Runtime.getRuntime().availableProcessors() / 2), MAX_WAITING_SCANS, "podium-scans-"),
                true);
    }

    private static ExecutorService pool(int threads, int maxWaiting, String name) {
        return new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(maxWaiting),
                new CustomizableThreadFactory(name));
    }

    private LocalQueries(
            LocalState state,
            Partitioner partitioner,
            ExecutorService readers,
            ExecutorService scanners,
            boolean allowCopy) {
        this.state = state;
        this.partitioner = partitioner;
        this.readers = readers;
        this.scanners = scanners;
        this.allowCopy = allowCopy;
    }

    /** The same, but never answering from a standby's copy. */
    VideoCounts asOwnerOnly() {
        return new LocalQueries(state, partitioner, readers, scanners, false);
    }

    @Override
    public CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country) {
        return ByOwner.ask(
                partitioner::ownerOf,
                videos,
                (partition, owned) -> read(
                        partition,
                        0,
                        totals -> owned.stream()
                                .map(video -> totals.count(video, country))
                                .toList()));
    }

    @Override
    public CompletableFuture<List<Details>> details(List<VideoId> videos) {
        return ByOwner.ask(
                partitioner::ownerOf,
                videos,
                (partition, owned) -> read(
                        partition,
                        0,
                        totals -> owned.stream().map(totals::publicDetails).toList()));
    }

    @Override
    public CompletableFuture<ScanPage> scan(ScanQuestion question) {
        return read(
                question.getPartition(),
                question.getAppliedPastMillis(),
                totals -> totals.scan(question, partitioner.partitions()));
    }

    @Override
    public CompletableFuture<List<Boolean>> imported(List<View> views) {
        // An import goes on to wait until the counter has passed the present.
        state.wake();
        return ByOwner.ask(
                partitioner::partitionOf,
                views,
                (partition, owned) -> async(readers, () -> state.imported(partition, owned)));
    }

    @Override
    public CompletableFuture<ListReply> list(WantedList wanted, boolean inUse) {
        return state.ask(wanted)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> CompletableFuture.failedFuture(new IllegalStateException(
                        "The window " + wanted.key().window().label() + " is not merged here")));
    }

    @Override
    public CompletableFuture<List<TopKList>> share(WantedList wanted, int partition) {
        return read(partition, 0, totals -> totals.share(wanted, state.now()));
    }

    /** One partition's part of the answer. */
    @Override
    public CompletableFuture<Answer> ask(Query query) {
        int partition = query.getPartition();
        long nowMillis = state.now().toEpochMilli();
        CompletableFuture<Answer> answer = switch (query.getQuestionCase()) {
            case CHARTS ->
                async(Runnable::run, () -> state.live(partition).charts().ask(query.getCharts(), nowMillis));
            case BACKUP ->
                async(
                        query.getBackup().getAction() == BackupQuestion.Action.READ ? scanners : readers,
                        () -> state.backups(query).ask(query.getBackup(), nowMillis));
            default -> async(scanners, () -> readNow(partition, 0, totals -> totals.answer(query)));
        };
        return answer.thenApply(part -> {
            if (part.getPending() || (query.hasCharts() && part.getInstantsMillisCount() == 0)) {
                state.wake();
            }
            return part;
        });
    }

    private <T> CompletableFuture<T> read(int partition, long appliedPastMillis, Function<StoredTotals, T> reader) {
        return async(readers, () -> readNow(partition, appliedPastMillis, reader));
    }

    private <T> T readNow(int partition, long appliedPastMillis, Function<StoredTotals, T> reader) {
        return state.read(partition, allowCopy, appliedPastMillis, reader)
                .orElseThrow(() -> new IllegalStateException("Partition " + partition + " is not ready here"));
    }

    /** Tier 1's progress is taken from what tier 2 has heard, which is what the lists wait for. */
    @Override
    public CompletableFuture<List<PartitionProgress>> progress() {
        return async(readers, () -> {
            List<Optional<Progress>> owners = IntStream.range(0, partitioner.partitions())
                    .mapToObj(state::progress)
                    .toList();
            return IntStream.range(0, owners.size())
                    .mapToObj(partition -> new PartitionProgress(
                            partition,
                            instant(heardFrom(partition, owners)),
                            instant(owners.get(partition)
                                    .map(Progress::getAppliedMillis)
                                    .orElse(0L)),
                            state.incidents(partition)))
                    .toList();
        });
    }

    private static long heardFrom(int source, List<Optional<Progress>> owners) {
        return owners.stream()
                .flatMap(Optional::stream)
                .filter(progress -> source < progress.getClosedUntilMillisCount())
                .mapToLong(progress -> progress.getClosedUntilMillis(source))
                .max()
                .orElse(0);
    }

    private static @Nullable Instant instant(long millis) {
        return millis == 0 ? null : Instant.ofEpochMilli(millis);
    }

    /** A read whose time has run out while it waited is not begun. */
    private <T> CompletableFuture<T> async(Executor threads, Supplier<T> read) {
        try {
            return CompletableFuture.supplyAsync(() -> state.reportingDamage(read), threads)
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (RejectedExecutionException busy) {
            return CompletableFuture.failedFuture(busy);
        }
    }

    @Override
    public void close() {
        readers.shutdownNow();
        scanners.shutdownNow();
    }
}
