package io.podium.counter.query;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.podium.core.count.VideoCounts;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Gathers every partition's {@link ChannelShare} of a channel's list, and asks again while they have no instant in common. */
final class ChannelReads {
    /** They share the query threads with counts and details, which must not be crowded out. */
    private static final int MAX_AT_ONCE = 32;

    /** Well within the time for which another process waits for an answer. */
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(400);

    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(15, MILLISECONDS, Runnable::run);

    private final VideoCounts counters;
    private final int partitions;
    private final Semaphore reads = new Semaphore(MAX_AT_ONCE);

    ChannelReads(VideoCounts counters, int partitions) {
        this.counters = counters;
        this.partitions = partitions;
    }

    /** Empty if the list cannot be had this way just now. The future never fails. */
    CompletableFuture<Optional<TopKList>> count(WantedList wanted) {
        if (wanted.key().filter().channel().isEmpty() || !reads.tryAcquire()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return CompletableFuture.completedFuture(System.nanoTime() + PATIENCE_NANOS)
                .thenCompose(deadlineNanos -> gather(wanted, Collections.nCopies(partitions, List.of()), deadlineNanos))
                .exceptionally(failure -> Optional.empty())
                .whenComplete((list, failure) -> reads.release());
    }

    /** A partition gives nothing while it changes the channel's videos, so the shares that have come are kept. */
    private CompletableFuture<Optional<TopKList>> gather(
            WantedList wanted, List<List<TopKList>> held, long deadlineNanos) {
        boolean askAll = held.stream().noneMatch(List::isEmpty);
        return Gatherer.all(IntStream.range(0, partitions)
                        .mapToObj(partition -> askAll || held.get(partition).isEmpty()
                                ? counters.share(wanted, partition)
                                : CompletableFuture.completedFuture(held.get(partition)))
                        .toList())
                .thenCompose(shares -> {
                    Optional<TopKList> list = ChannelShare.join(wanted, shares);
                    return list.isPresent() || System.nanoTime() - deadlineNanos >= 0
                            ? CompletableFuture.completedFuture(list)
                            : CompletableFuture.completedFuture(shares)
                                    .thenComposeAsync(kept -> gather(wanted, kept, deadlineNanos), AFTER_A_PAUSE);
                });
    }
}
