package io.podium.core.list;

/**
 * How far a video's last hour exceeds what the 23 hours before it predict, in standard deviations of a Poisson count. The
 * 10 keeps a jump from no views to a handful off the list.
 */
public final class TrendScore {
    private TrendScore() {}

    public static double expected(long hourViews, long dayViews) {
        return (dayViews - hourViews) / 23.0;
    }

    /** Videos are ranked by the rounded score, so that whoever reads it finds ties in the order of ids. */
    public static long thousandths(long hourViews, long dayViews) {
        double expected = expected(hourViews, dayViews);
        return Math.round(1000 * ((hourViews - expected) / Math.sqrt(expected + 10)));
    }
}
