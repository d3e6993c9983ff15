package io.podium.news.common.story;

import java.time.Duration;

/**
 * How hot a story is: {@code sources × √(1 + clicks)}, halved every six hours.
 *
 * <p>All stories cool at one rate, so time alone never changes their order. What is stored is therefore the logarithm of
 * that score as of 1970: it changes only when the story does, and an index on it is the ranking.
 */
public final class Heat {
    private static final double HALF_LIFE_MILLIS = (double) Duration.ofHours(6).toMillis();
    private static final double LN_2 = Math.log(2);

    private Heat() {}

    /** One more is twice the sources, four times the clicks, or six hours younger. */
    public static double of(long coveredMillis, int sources, long clicks) {
        return coveredMillis / HALF_LIFE_MILLIS + (Math.log(sources) + Math.log1p((double) clicks) / 2) / LN_2;
    }
}
