package io.podium.counter.ledger;

import com.google.protobuf.ByteString;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Shelf;
import io.podium.counter.tally.Tally;
import java.util.ArrayList;
import java.util.List;

/**
 * Slides the windows: subtracts the buckets that leave them, a slice at a time, from stored cursors.
 *
 * <p>A view is in exactly one bucket. Its minute's pages are subtracted from {@code 1h}, later from {@code 1d}, and then
 * move to the hour's bucket. That is combined once it is complete, subtracted from {@code 30d}, and deleted.
 */
final class Expiry {
    private final PageStore pages;
    private final Totals totals;
    private final Progress.Builder progress;
    private final int sliceVideos;

    Expiry(PageStore pages, Totals totals, Progress.Builder progress, int sliceVideos) {
        this.pages = pages;
        this.totals = totals;
        this.progress = progress;
        this.sliceVideos = sliceVideos;
    }

    /** Whether {@code 1h} and {@code 1d} start where they should for the step's target. */
    boolean minutesAreCurrent() {
        return Sweep.hasReached(progress.getHourCursor(), PageKeys.MINUTE, from(Window.HOUR))
                && Sweep.hasReached(progress.getDayCursor(), PageKeys.MINUTE, from(Window.DAY));
    }

    /** Walks both windows' buckets side by side, shard by shard, so a video that is in both is written once. */
    void expireMinutes() {
        Changes changes = new Changes(sliceVideos);
        List<Shelf.Item> leftTheDay = new ArrayList<>();
        try (Sweep hour = new Sweep(pages, progress.getHourCursor(), PageKeys.MINUTE, from(Window.HOUR));
                Sweep day = new Sweep(pages, progress.getDayCursor(), PageKeys.MINUTE, from(Window.DAY))) {
            while (!(hour.isDone() && day.isDone()) && !changes.isFull()) {
                if (day.isDone() || (!hour.isDone() && leavesHourFirst(hour.nextKey(), day.nextKey()))) {
                    changes.subtract(PageStore.parse(hour.take()), Window.HOUR);
                } else {
                    Shelf.Item item = day.take();
                    changes.subtract(PageStore.parse(item), Window.DAY);
                    leftTheDay.add(item);
                }
            }
            progress.setHourCursor(hour.cursor()).setDayCursor(day.cursor());
        }
        for (Shelf.Item item : leftTheDay) {
            long hour = LogTime.floor(PageKeys.time(item.key()), LogTime.HOUR);
            pages.append(PageKeys.HOUR, hour, PageKeys.shard(item.key()), PageKeys.RAW, item.value());
            pages.delete(item.key());
        }
        totals.apply(changes);
    }

    /** Orders by the moment of leaving, so in a step of many hours a page leaves {@code 1h} before it is moved away. */
    private static boolean leavesHourFirst(byte[] hourKey, byte[] dayKey) {
        long leavesHour = PageKeys.time(hourKey) + LogTime.HOUR;
        long leavesDay = PageKeys.time(dayKey) + LogTime.DAY;
        return leavesHour != leavesDay ? leavesHour < leavesDay : PageKeys.shard(hourKey) <= PageKeys.shard(dayKey);
    }

    /** Whether {@code 30d} starts where it should. The other windows do not wait for it. */
    boolean monthIsCurrent() {
        return Sweep.hasReached(progress.getMonthCursor(), PageKeys.HOUR, from(Window.MONTH));
    }

    /** No late view can race this: one older than the window's start is put in no bucket. */
    void expireHours() {
        Changes changes = new Changes(sliceVideos);
        List<byte[]> taken = new ArrayList<>();
        try (Sweep month = new Sweep(pages, progress.getMonthCursor(), PageKeys.HOUR, from(Window.MONTH))) {
            while (!month.isDone() && !changes.isFull()) {
                taken.add(month.nextKey());
                changes.subtract(PageStore.parse(month.take()), Window.MONTH);
            }
            progress.setMonthCursor(month.cursor());
        }
        taken.forEach(pages::delete);
        totals.apply(changes);
    }

    boolean hoursAreCombined() {
        return Sweep.hasReached(progress.getCompactionCursor(), PageKeys.HOUR, completeHoursUntil());
    }

    /**
     * Rewrites some pages of one complete hour with each (video, country) once, where there were up to 720 entries. This
     * changes no count; it saves disk, and time when the hour expires.
     */
    void combineHours() {
        if (!Sweep.hasReached(progress.getCompactionCursor(), PageKeys.HOUR, from(Window.MONTH))) {
            progress.setCompactionCursor(ByteString.copyFrom(PageKeys.start(PageKeys.HOUR, from(Window.MONTH))));
        }
        Tally tally = new Tally();
        List<byte[]> taken = new ArrayList<>();
        long hour;
        try (Sweep sweep = new Sweep(pages, progress.getCompactionCursor(), PageKeys.HOUR, completeHoursUntil())) {
            hour = sweep.isDone() ? 0 : PageKeys.time(sweep.nextKey());
            while (!sweep.isDone() && PageKeys.time(sweep.nextKey()) == hour && !Changes.isFull(tally, sliceVideos)) {
                taken.add(sweep.nextKey());
                Pages.addTo(tally, PageStore.parse(sweep.take()), 0, 1);
            }
            progress.setCompactionCursor(sweep.cursor());
        }
        taken.forEach(pages::delete);
        pages.append(PageKeys.HOUR, hour, PageKeys.COMBINED, tally);
    }

    private long completeHoursUntil() {
        return LogTime.floor(from(Window.DAY), LogTime.HOUR);
    }

    private long from(Window window) {
        return window.fromMillis(progress.getTargetMillis());
    }
}
