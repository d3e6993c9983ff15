package io.podium.core;

/** A playback counts once it has lasted a set time, or 90% of the video if that is less. */
public final class WatchRule {
    /** A hair under 90%, because in floating point 0.9 times 13 is more than 11.7. */
    private static final double ENOUGH_OF_A_SHORT_VIDEO = 0.9 - 1e-12;

    private WatchRule() {}

    /** The duration is infinite if the video's length is unknown. */
    public static boolean counts(double watchedSec, double durationSec, double minWatchedSec) {
        return watchedSec >= Math.min(minWatchedSec, ENOUGH_OF_A_SHORT_VIDEO * durationSec);
    }
}
