package io.podium.counter.journal;

import io.podium.core.VideoId;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.counter.history.DayHistory;
import io.podium.counter.history.DayReader;
import io.podium.counter.history.DaySpan;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One slice's daily totals from elsewhere. Each replaces what earlier rollups gave its video on its day, in every country,
 * and leaves the views that Podium counted itself.
 */
public final class Rollups {
    /** @param today when it was logged; a later day has no views yet */
    private record Logged(DayViews days, int today) {}

    /** In the order of the log. */
    private final Map<VideoId, List<Logged>> byVideo = new LinkedHashMap<>();

    public void add(VideoId video, DayViews rollup, int today) {
        byVideo.computeIfAbsent(video, unused -> new ArrayList<>(1)).add(new Logged(rollup, today));
    }

    public boolean isEmpty() {
        return byVideo.isEmpty();
    }

    public void postTo(Postings postings, DayHistory history) {
        DayReader filed = history.reader();
        byVideo.forEach((video, rollups) -> {
            // For each day, the last of the rollups that name it.
            Int2IntOpenHashMap byDay = new Int2IntOpenHashMap();
            byDay.defaultReturnValue(-1);
            for (int number = 0; number < rollups.size(); number++) {
                Logged logged = rollups.get(number);
                for (int i = 0; i < logged.days().getDaysCount(); i++) {
                    int day = logged.days().getDays(i);
                    // A day that has been dropped no longer says what its rollup was.
                    if (day <= logged.today() && history.isKept(day)) {
                        byDay.put(day, number);
                    }
                }
            }

            IntSummaryStatistics days = byDay.keySet().intStream().summaryStatistics();
            if (byDay.isEmpty()) {
                return;
            }
            filed.forEachFiled(video, DaySpan.of(days.getMin(), days.getMax() + 1), (day, rollup, country, views) -> {
                if (rollup && byDay.containsKey(day)) {
                    postings.addRollup(video, day, country, -views);
                }
            });
            for (int number = 0; number < rollups.size(); number++) {
                DayViews rollup = rollups.get(number).days();
                for (int i = 0; i < rollup.getDaysCount(); i++) {
                    if (byDay.get(rollup.getDays(i)) == number) {
                        postings.addRollup(video, rollup.getDays(i), rollup.getCountries(i), rollup.getViews(i));
                    }
                }
            }
        });
    }
}
