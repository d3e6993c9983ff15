package io.podium.core;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The span of time that a list covers. */
public enum Window {
    HOUR(0, "1h", Duration.ofHours(1), Duration.ofMinutes(1)),
    DAY(1, "1d", Duration.ofDays(1), Duration.ofMinutes(1)),
    WEEK(4, "7d", Duration.ofDays(7), Duration.ofHours(1)),
    MONTH(2, "30d", Duration.ofDays(30), Duration.ofHours(1)),
    ALL(3, "all", Duration.ZERO, Duration.ZERO);

    /** Every window, the shortest first. */
    public static final List<Window> EVERY = List.of(values());

    public static final int COUNT = 5;

    /** The partitions of the {@code partials} topic, of which each has a task that merges lists. */
    public static final int MERGES = 4;

    private static final Window[] BY_NUMBER = {HOUR, DAY, MONTH, ALL, WEEK};

    private final int number;
    private final String label;
    private final long lengthMillis;
    private final long stepMillis;

    Window(int number, String label, Duration length, Duration step) {
        this.number = number;
        this.label = label;
        this.lengthMillis = length.toMillis();
        this.stepMillis = step.toMillis();
    }

    /** The window with this label or alias ({@code 24h}, {@code 1w}, {@code 1mo}), in any letter case. */
    public static Optional<Window> parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "1h" -> Optional.of(HOUR);
            case "1d", "24h" -> Optional.of(DAY);
            case "7d", "1w" -> Optional.of(WEEK);
            case "30d", "1mo" -> Optional.of(MONTH);
            case "all" -> Optional.of(ALL);
            default -> Optional.empty();
        };
    }

    public static Window ofNumber(int number) {
        if (number < 0 || number >= COUNT) {
            throw new IllegalArgumentException("There is no window number " + number);
        }
        return BY_NUMBER[number];
    }

    /** The stored form, from 0 to 4. */
    public int number() {
        return number;
    }

    /** Which partition of {@code partials} takes its reports. Format 1 fixed their count, so the week shares the last. */
    public int mergePartition() {
        return Math.min(number, MERGES - 1);
    }

    /** The name in the API: {@code 1h}, {@code 1d}, {@code 7d}, {@code 30d} or {@code all}. */
    public String label() {
        return label;
    }

    /** The earliest {@code viewedAt} in the window that ends at {@code toMillis}; {@link Long#MIN_VALUE} for all time. */
    public long fromMillis(long toMillis) {
        return this == ALL ? Long.MIN_VALUE : Math.floorDiv(toMillis - lengthMillis, stepMillis) * stepMillis;
    }
}
