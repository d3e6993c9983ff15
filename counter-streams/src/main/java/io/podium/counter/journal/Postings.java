package io.podium.counter.journal;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.history.DayChanges;
import io.podium.counter.history.DayHistory;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;
import io.podium.counter.totals.Changes;
import io.podium.counter.totals.Totals;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one slice of work does with dated views, gathered and then applied at once. A view is in three places: its bucket,
 * the windows that cover that bucket, and its day. Whatever adds or removes views goes through here, so the three agree.
 */
public final class Postings {
    /** Rewriting a block of days costs about as much as counting this many videos. */
    private static final int VIDEOS_PER_BLOCK = 8;

    private static final int ALL_TIME = Changes.bit(Window.ALL);

    private final PageStore pages;
    private final Totals totals;
    private final DayHistory history;
    private final Horizon horizon;
    private final int sliceVideos;
    private final Changes changes;
    private final DayChanges days = new DayChanges();
    private final Map<PageDate, Tally> buckets = new LinkedHashMap<>();
    private int today = Integer.MIN_VALUE;
    private int firstDayWithBucket = Integer.MIN_VALUE;

    public Postings(PageStore pages, Totals totals, DayHistory history, Horizon horizon, int sliceVideos) {
        this.pages = pages;
        this.totals = totals;
        this.history = history;
        this.horizon = horizon;
        this.sliceVideos = sliceVideos;
        this.changes = new Changes(sliceVideos);
    }

    public Horizon horizon() {
        return horizon;
    }

    private int today() {
        if (today == Integer.MIN_VALUE) {

            today = history.dayOf(horizon.toMillis() - 1);
        }
        return today;
    }

    private int firstDayWithBucket() {
        if (firstDayWithBucket == Integer.MIN_VALUE) {
            firstDayWithBucket = history.dayOf(Math.max(0, horizon.settledFrom(Window.MONTH)));
        }
        return firstDayWithBucket;
    }

    /** Counts a page of views. */
    public void add(Page page) {
        int column = toDay(page, 1);
        addToWindows(page, column | ALL_TIME);
    }

    /** Adds a page to its bucket and its rolling windows, and to these columns of the totals. */
    public void addToWindows(Page page, int otherColumns) {
        changes.add(page, (windowsAt(page.getTimeMillis()) & ~ALL_TIME) | otherColumns);
        Tally bucket = bucketAt(page.getTimeMillis(), page.getRollup());
        if (bucket != null) {
            Pages.addTo(bucket, page, 0, 1);
        }
    }

    public void addToAllTime(Page page) {
        changes.add(page, ALL_TIME);
    }

    /** For a page that was filed as of another instant, and that the caller files again. It may have a new date. */
    public void move(Page before, long beforeToMillis, Page after) {
        int was = Changes.windowsCovering(before.getTimeMillis(), beforeToMillis);
        int is = windowsAt(after.getTimeMillis());
        boolean sameDay = history.dayOf(before.getTimeMillis()) == history.dayOf(after.getTimeMillis());
        changes.subtract(before, (was & ~is) | (sameDay ? 0 : toDay(before, -1)));
        changes.add(after, (is & ~was) | (sameDay ? 0 : toDay(after, 1)));
    }

    /** Returns the bit of the column that must take the page, or 0 if it has been dealt with. */
    private int toDay(Page page, int sign) {
        int day = history.dayOf(page.getTimeMillis());
        int column = page.getRollup() ? 0 : history.columnBit(day, today());
        if (column == 0) {
            days.add(page, day, sign);
        }
        return column;
    }

    void add(VideoId video, long timeMillis, int country, long views) {
        change(video, timeMillis, country, views);
        addToBucket(video, timeMillis, false, country, views);
    }

    /** Changes the windows and the day, for views that the caller has taken out of their bucket. */
    void change(VideoId video, long timeMillis, int country, long views) {
        int day = history.dayOf(timeMillis);
        int column = history.columnBit(day, today());
        changes.add(video, windowsAt(timeMillis) | column, country, views);
        if (column == 0) {
            days.add(video, day, false, country, views);
        }
    }

    void addToAllTime(VideoId video, int country, long views) {
        changes.add(video, ALL_TIME, country, views);
    }

    public void addToDay(VideoId video, int day, boolean rollup, int country, long views) {
        days.add(video, day, rollup, country, views);
    }

    /** A rollup is dated at the start of its day, so it leaves each window as soon as that no longer covers the whole day. */
    void addRollup(VideoId video, int day, int country, long views) {
        days.add(video, day, true, country, views);
        if (day < firstDayWithBucket()) {
            addToAllTime(video, country, views);
            return;
        }
        long startMillis = history.calendar().startMillis(day);
        changes.add(video, windowsAt(startMillis), country, views);
        addToBucket(video, startMillis, true, country, views);
    }

    private void addToBucket(VideoId video, long timeMillis, boolean rollup, int country, long views) {
        Tally bucket = bucketAt(timeMillis, rollup);
        if (bucket != null) {
            bucket.add(bucket.indexOf(video), country, views);
        }
    }

    private int windowsAt(long timeMillis) {
        return Changes.windowsCovering(timeMillis, horizon.toMillis());
    }

    /** Null if it is too old to have one. Until time has settled, a window that has passed it may come back for it. */
    private @Nullable Tally bucketAt(long timeMillis, boolean rollup) {
        if (timeMillis < horizon.settledFrom(Window.MONTH)) {
            return null;
        }
        long time = timeMillis >= horizon.settledFrom(Window.DAY) ? timeMillis : history.hourOf(timeMillis);
        return buckets.computeIfAbsent(new PageDate(time, rollup), unused -> new Tally());
    }

    /**
     * Whether it holds a page that a window has left behind. That must land behind the window's cursor, or it would be
     * subtracted without having been added; so the hours must be {@link Expiry#hoursAreCurrent current} first.
     */
    public boolean reachesPastTheWeek() {
        return buckets.keySet().stream().anyMatch(date -> date.timeMillis() < horizon.from(Window.WEEK));
    }

    public boolean isFull() {
        return changes.isFull() || (long) days.blocks() * VIDEOS_PER_BLOCK >= sliceVideos;
    }

    public int videoCount() {
        return changes.videoCount();
    }

    /** Call it once, or {@link #applyImported}. */
    public void apply() {
        apply(totals::apply);
    }

    public void applyImported() {
        apply(totals::applyImported);
    }

    private void apply(Consumer<Changes> toTotals) {
        buckets.forEach((date, tally) -> pages.append(
                date.timeMillis() >= horizon.from(Window.DAY) ? PageKeys.MINUTE : PageKeys.HOUR,
                date,
                PageKeys.RAW,
                tally));
        toTotals.accept(changes);
        history.apply(days);
    }
}
