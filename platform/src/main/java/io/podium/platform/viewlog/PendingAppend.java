package io.podium.platform.viewlog;

import io.podium.platform.viewlog.LogUnavailableException.Reason;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** One call to {@link ViewLog#append}. It succeeds when every record that holds one of its views is acknowledged. */
final class PendingAppend {

    private final long deadlineNanos;
    private final CompletableFuture<Void> result = new CompletableFuture<>();

    private final AtomicInteger awaited = new AtomicInteger();

    PendingAppend(long deadlineNanos) {
        this.deadlineNanos = deadlineNanos;
    }

    CompletableFuture<Void> result() {
        return result;
    }

    boolean isAnswered() {
        return result.isDone();
    }

    boolean isOverdue(long nowNanos) {
        return nowNanos - deadlineNanos >= 0;
    }

    void awaitOneMore() {
        awaited.incrementAndGet();
    }

    void arrived() {
        if (awaited.decrementAndGet() == 0) {
            result.complete(null);
        }
    }

    void fail() {
        result.completeExceptionally(new LogUnavailableException(Reason.UNACKNOWLEDGED));
    }
}
