package io.podium.transfer.plan;

import io.podium.core.Country;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Takes a log's views off the totals that include them, one video at a time, so that baseline plus log is the total.
 *
 * <p>A view comes off its own country's total if it can, and else off the total with no country. If the two files disagree
 * about countries even that is too little, and the rest comes off the largest totals, which keeps the world's count right.
 */
final class IncludedViews {
    private final Map<Integer, Map<Country, Long>> viewsByDay = new HashMap<>();
    private long takenOff;
    private long offOtherCountries;
    private long videosBeyondTotal;

    void add(int day, Country country) {
        viewsByDay.computeIfAbsent(day, unused -> new HashMap<>()).merge(country, 1L, Long::sum);
    }

    /** Lowers one video's totals by the views that were added since the last call. */
    void takeOff(Map<Integer, Map<Country, Long>> totalsByDay) {
        long left = 0;
        for (Map.Entry<Integer, Map<Country, Long>> day : viewsByDay.entrySet()) {
            left += takeOff(day.getValue(), totalsByDay.getOrDefault(day.getKey(), new HashMap<>()));
        }
        viewsByDay.clear();
        videosBeyondTotal += left > 0 ? 1 : 0;
    }

    /** Returns what the totals were too small for. */
    private long takeOff(Map<Country, Long> views, Map<Country, Long> totals) {
        long left = 0;
        for (Map.Entry<Country, Long> logged : views.entrySet()) {
            left += lower(totals, logged.getKey(), logged.getValue());
        }

        left = lower(totals, Country.WORLD, left);
        offOtherCountries += left;
        List<Country> largestFirst = totals.entrySet().stream()
                .sorted(Map.Entry.<Country, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
        for (Country country : largestFirst) {
            left = lower(totals, country, left);
        }
        offOtherCountries -= left;
        return left;
    }

    /** Returns what the total was too small for. */
    private long lower(Map<Country, Long> totals, Country country, long by) {
        long taken = Math.min(by, totals.getOrDefault(country, 0L));
        totals.computeIfPresent(country, (same, total) -> total - taken);
        takenOff += taken;
        return by - taken;
    }

    void report(RowCounts counts) {
        note(counts, "Views of the log that come off the totals", takenOff);
        note(
                counts,
                "Of those, views that come off another country's total, as the files disagree about countries",
                offOtherCountries);
        note(
                counts,
                "Videos with more views in the log than in the totals, which get the log's count",
                videosBeyondTotal);
    }

    private static void note(RowCounts counts, String what, long number) {
        if (number > 0) {
            counts.note(String.format(Locale.ROOT, "%s: %,d.", what, number));
        }
    }
}
