package io.podium.core;

import java.util.concurrent.TimeUnit;

/**
 * Taken in the order logged, a view is not counted when a counted view of the same session and video lies less than 60
 * seconds from it, before or after. So views at 0, 40 and 80 seconds count twice.
 *
 * <p>Before that, of the views that name one playback of a session and video, all but the first are repeats.
 */
public final class RepeatRule {
    public static final long GAP_MILLIS = 60_000;

    /** A live playback is forgotten after this many whole days of log time without a view. */
    public static final int PLAYBACK_DAYS = 2;

    private RepeatRule() {}

    public static long playbackDay(long logTimeMillis) {
        return TimeUnit.MILLISECONDS.toDays(logTimeMillis);
    }

    /** Whether a view this far from a counted view of the same session and video is a repeat. */
    public static boolean isRepeat(long distanceMillis) {
        return distanceMillis > -GAP_MILLIS && distanceMillis < GAP_MILLIS;
    }
}
