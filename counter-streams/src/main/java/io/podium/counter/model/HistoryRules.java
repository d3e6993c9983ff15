package io.podium.counter.model;

import java.time.ZoneId;
import java.util.function.Supplier;

/**
 * How days are kept.
 *
 * @param zone gives the namespace's zone, and fixes it; asked only once there is a day to store
 * @param keptDays 0 to keep them for good
 */
public record HistoryRules(Supplier<ZoneId> zone, int keptDays) {
    public static final HistoryRules UTC = new HistoryRules(() -> ZoneId.of("UTC"), 0);
}
