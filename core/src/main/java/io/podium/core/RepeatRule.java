package io.podium.core;

/**
 * Taken in the order logged, a view is not counted when a counted view of the same session and video lies less than 60
 * seconds from it, before or after. So views at 0, 40 and 80 seconds count twice.
 */
public final class RepeatRule {
    public static final long GAP_MILLIS = 60_000;

    private RepeatRule() {}

    /** Whether a view this far from a counted view of the same session and video is a repeat. */
    public static boolean isRepeat(long distanceMillis) {
        return distanceMillis > -GAP_MILLIS && distanceMillis < GAP_MILLIS;
    }
}
