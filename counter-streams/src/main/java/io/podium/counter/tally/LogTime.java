package io.podium.counter.tally;

/** Arithmetic on instants in milliseconds. */
public final class LogTime {
    public static final long MINUTE = 60_000;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;

    /** A broker's clock is believed up to this far ahead of the counter's. Beyond, it could expire live views. */
    public static final long MAX_SKEW = MINUTE;

    private LogTime() {}

    /** The start of the period that holds the instant. */
    public static long floor(long millis, long period) {
        return Math.floorDiv(millis, period) * period;
    }

    /** The end of the period that holds the instant, which is always after it. */
    public static long end(long millis, long period) {
        return floor(millis, period) + period;
    }
}
