package io.podium.ingest.http;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that unfinished bodies share. The last quarter is kept for small ones, so that a few dozen clients that
 * stall in large uploads cannot shut out every player.
 */
final class BodyBudget {
    private static final int SMALL_BODY_BYTES = 16 * 1024;

    private final long maxBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    BodyBudget(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Whether a body's buffer may grow from one size to another. */
    boolean tryGrow(int fromBytes, int toBytes) {
        long limit = toBytes <= SMALL_BODY_BYTES ? maxBytes : maxBytes - maxBytes / 4;
        int growth = toBytes - fromBytes;
        return usedBytes.getAndUpdate(used -> used + growth <= limit ? used + growth : used) + growth <= limit;
    }

    void release(int bytes) {
        usedBytes.addAndGet(-bytes);
    }

    long usedBytes() {
        return usedBytes.get();
    }
}
