package io.podium.counter.history;

import io.podium.core.VideoId;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.time.ZoneDays;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;
import java.util.Map;
import java.util.TreeMap;

/** What one slice of work will do to the filed days, gathered by month and video so that each block is written once. */
public final class DayChanges {
    private final Map<Integer, Tally> byMonth = new TreeMap<>();

    // Changes come a day or a month at a time, and finding a day's month is slow.
    private int firstDay;
    private int endDay;
    private Tally tally = new Tally();

    public void add(Page page, int day, int sign) {
        turnTo(day);
        Pages.addTo(tally, page, DayBlock.cellKey(day - firstDay, page.getRollup(), 0), sign);
    }

    public void add(VideoId video, int day, boolean rollup, int country, long views) {
        turnTo(day);
        tally.add(tally.indexOf(video), DayBlock.cellKey(day - firstDay, rollup, country), views);
    }

    private void turnTo(int day) {
        if (day < firstDay || day >= endDay) {
            int month = ZoneDays.monthOf(day);
            firstDay = ZoneDays.firstDayOf(month);
            endDay = ZoneDays.firstDayOf(month + 1);
            tally = byMonth.computeIfAbsent(month, unused -> new Tally());
        }
    }

    /** At most how many blocks it changes. */
    public int blocks() {
        int blocks = 0;
        for (Tally month : byMonth.values()) {
            blocks += Math.min(month.videoCount(), DayBlock.COUNT);
        }
        return blocks;
    }

    Map<Integer, Tally> byMonth() {
        return byMonth;
    }
}
