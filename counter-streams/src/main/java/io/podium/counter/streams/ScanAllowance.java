package io.podium.counter.streams;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * How much one task may scan for filtered lists. Anyone can ask for those, so a thread's tasks together get at most half of
 * its time, and each gets an equal share because a list waits for the slowest. Time that was not used can be saved up briefly.
 */
final class ScanAllowance {
    private static final long MAX_SAVED_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int THREAD_SHARES = 2;

    private final LongSupplier nanoClock;
    private long earnedAtNanos;
    private long savedNanos = MAX_SAVED_NANOS;

    ScanAllowance(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.earnedAtNanos = nanoClock.getAsLong();
    }

    /** Runs the slice if there is time for it, and says whether it worked. */
    boolean spend(int tasksOfTheThread, BooleanSupplier slice) {
        long startNanos = nanoClock.getAsLong();
        savedNanos =
                Math.min(MAX_SAVED_NANOS, savedNanos + (startNanos - earnedAtNanos) / THREAD_SHARES / tasksOfTheThread);
        earnedAtNanos = startNanos;
        if (savedNanos <= 0 || !slice.getAsBoolean()) {
            return false;
        }
        savedNanos -= nanoClock.getAsLong() - startNanos;
        return true;
    }
}
