package io.podium.counter.ledger;

import io.podium.core.Window;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Shelf;
import io.podium.counter.tally.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps deltas until every source has closed their epoch, and then moves them into the buckets and the totals. */
final class Inbox {
    private final PageStore pages;
    private final Totals totals;
    private final Progress.Builder progress;
    private final int sliceVideos;

    /** Everything below this was applied and deleted. Starting here saves stepping over the deletions. */
    private byte[] cursor;

    Inbox(PageStore pages, Totals totals, Progress.Builder progress, int sliceVideos) {
        this.pages = pages;
        this.totals = totals;
        this.progress = progress;
        this.sliceVideos = sliceVideos;
        this.cursor = PageKeys.start(PageKeys.INBOX, progress.getAppliedMillis() + 1);
    }

    void put(Counts counts) {
        // Tier 1 never sends counts for an epoch that it has closed. If anyone does, they go in the next step.
        long epochEndMillis = Math.max(counts.getEpochEndMillis(), progress.getTargetMillis() + 1);
        pages.append(PageKeys.INBOX, epochEndMillis, 0, PageKeys.RAW, counts.toByteArray());
    }

    /**
     * Applies one slice of the deltas up to the step's target, and says whether that was all. The minutes that leave a
     * window at the target must have been subtracted already, or their late views would be subtracted without being added.
     */
    boolean apply() {
        long toMillis = progress.getTargetMillis();
        byte[] end = PageKeys.start(PageKeys.INBOX, toMillis + 1);
        Changes changes = new Changes(sliceVideos);
        Map<Long, Tally> minutes = new TreeMap<>();
        Map<Long, Tally> hours = new TreeMap<>();
        List<byte[]> taken = new ArrayList<>();
        boolean done;
        try (Shelf.Scan scan = pages.scan(cursor, end)) {
            while (scan.hasNext() && !changes.isFull()) {
                Shelf.Item item = scan.next();
                taken.add(item.key());
                for (Page page : Shelf.parse(Counts.parser(), item.value()).getPagesList()) {
                    long minute = page.getTimeMillis();
                    changes.add(page, windowsCovering(minute, toMillis));
                    if (minute >= Window.DAY.fromMillis(toMillis)) {
                        addTo(minutes, minute, page);
                    } else if (minute >= Window.MONTH.fromMillis(toMillis)) {
                        addTo(hours, LogTime.floor(minute, LogTime.HOUR), page);
                    }
                }
            }
            done = !scan.hasNext();
        }
        cursor = done ? end : Shelf.after(taken.get(taken.size() - 1));
        taken.forEach(pages::delete);
        minutes.forEach((minute, tally) -> pages.append(PageKeys.MINUTE, minute, PageKeys.RAW, tally));
        hours.forEach((hour, tally) -> pages.append(PageKeys.HOUR, hour, PageKeys.RAW, tally));
        totals.apply(changes);
        return done;
    }

    private static void addTo(Map<Long, Tally> buckets, long timeMillis, Page page) {
        Pages.addTo(buckets.computeIfAbsent(timeMillis, unused -> new Tally()), page, 0, 1);
    }

    private static int windowsCovering(long minuteMillis, long toMillis) {
        int windows = 0;
        for (Window window : Window.EVERY) {
            windows |= minuteMillis >= window.fromMillis(toMillis) ? Changes.bit(window) : 0;
        }
        return windows;
    }
}
