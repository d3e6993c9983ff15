package io.podium.counter.merge;

import io.podium.core.list.ListKey;
import io.podium.core.list.TopKList;
import io.podium.counter.tally.LogTime;
import java.util.HashMap;
import java.util.Map;

/**
 * Picks the lists that are kept for reconciliation: each one's first version of a UTC day.
 *
 * <p>That is the version for midnight, unless the list was held or its merger restarted just then. Nothing is stored, so a
 * restart in the day's first hour keeps a list a second time; the reader takes the earliest.
 */
public final class MidnightLists {
    private final Map<ListKey, Long> keptMidnights = new HashMap<>();

    public boolean shouldKeep(TopKList list) {
        long toMillis = list.to().toEpochMilli();
        Long midnight = LogTime.floor(toMillis, LogTime.DAY);
        return toMillis - midnight <= LogTime.HOUR && !midnight.equals(keptMidnights.put(list.key(), midnight));
    }
}
