package io.podium.core.list;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** How long ago a video may have been published. Its start is rounded as that of the window of the same length. */
public enum Recency {
    DAY(1, Duration.ofMinutes(1)),
    WEEK(7, Duration.ofHours(1)),
    MONTH(30, Duration.ofHours(1));

    private final int days;
    private final long stepMillis;

    Recency(int days, Duration step) {
        this.days = days;
        this.stepMillis = step.toMillis();
    }

    /** The one with this label or alias ({@code 24h}, {@code 1w}, {@code 1mo}), in any letter case. */
    public static Optional<Recency> parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "1d", "24h" -> Optional.of(DAY);
            case "7d", "1w" -> Optional.of(WEEK);
            case "30d", "1mo" -> Optional.of(MONTH);
            default -> Optional.empty();
        };
    }

    static Recency ofDays(int days) {
        return parse(days + "d")
                .orElseThrow(() -> new IllegalArgumentException("No filter keeps the videos of " + days + " days"));
    }

    int days() {
        return days;
    }

    /** The name in the API: {@code 1d}, {@code 7d} or {@code 30d}. */
    public String label() {
        return days + "d";
    }

    /** The earliest {@code publishedAt} in a list that ends at {@code toMillis}. */
    public long fromMillis(long toMillis) {
        return Math.floorDiv(toMillis - Duration.ofDays(days).toMillis(), stepMillis) * stepMillis;
    }
}
