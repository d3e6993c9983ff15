package io.podium.counter.journal;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.counter.history.DayHistory;
import io.podium.counter.history.DaySpan;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import io.podium.counter.totals.PackedCounts;
import io.podium.counter.totals.Totals;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;

/**
 * Adds and removes the views that a recount found missing or surplus, in the buckets and in the totals alike.
 *
 * <p>Like a void, a correction is applied in a step that ends with its own epoch, and removes no more than the finest
 * surviving bucket holds. One that was worked out before a void, an undo or an erasure of its video is dropped whole: it could bring voided views
 * back, or take innocent ones in their place. The next recount sees both in the log, and sends what is still needed.
 */
public final class Corrections {
    // Keys of the totals store.
    private static final byte APPLIED = 'c';
    private static final byte LAST_VOID = 'x';

    private final ByteStore store;
    private final PageStore pages;
    private final PageRemoval removal;
    private final Totals totals;
    private final DayHistory history;

    public Corrections(ByteStore store, PageStore pages, PageRemoval removal, Totals totals, DayHistory history) {
        this.store = store;
        this.pages = pages;
        this.removal = removal;
        this.totals = totals;
        this.history = history;
    }

    public void noteVoid(VideoId video, long atMillis) {
        store.put(
                lastVoidKey(video),
                ByteBuffer.allocate(Long.BYTES).putLong(atMillis).array());
    }

    /** Each cell gets postings of its own, since the next may look into the same bucket. */
    public void apply(VideoId video, Correction correction, Supplier<Postings> newPostings) {
        byte[] id = appliedKey(video, correction);
        if (store.get(id) != null) {
            return;
        }
        store.put(id, new byte[0]);
        for (Correction.Cell cell : correction.getCellsList()) {
            Postings postings = newPostings.get();
            if (correction.getAsOfMillis() > postings.horizon().toMillis()
                    || !knowsEveryVoid(video, correction.getAsOfMillis())) {
                return;
            }
            if (cell.getMinuteMillis() >= postings.horizon().from(Window.MONTH)) {
                changeBucket(video, cell, postings);
            } else {
                changeDay(video, cell, postings);
            }
            postings.apply();
        }
    }

    private boolean knowsEveryVoid(VideoId video, long asOfMillis) {
        byte[] lastVoid = store.get(lastVoidKey(video));
        return lastVoid == null || ByteBuffer.wrap(lastVoid).getLong() <= asOfMillis;
    }

    /** A removal takes everything out and puts the rest back, so that no page of views ever holds a negative count. */
    private void changeBucket(VideoId video, Correction.Cell cell, Postings postings) {
        long minute = cell.getMinuteMillis();
        long dayStart = postings.horizon().from(Window.DAY);
        long fromMillis = minute >= dayStart ? minute : history.hourOf(minute);
        long toMillis = minute >= dayStart
                ? minute + LogTime.MINUTE
                : Math.min(
                        Math.min(LogTime.end(minute, LogTime.HOUR), dayStart),
                        history.calendar().startMillis(history.dayOf(minute) + 1));
        long[] left = {cell.getViews()};
        if (cell.getViews() < 0) {
            removal.takeAll(
                    new PageRemoval.Target(video, fromMillis, toMillis, country -> country == cell.getCountry(), false),
                    (timeMillis, country, views) -> {
                        postings.change(video, timeMillis, country, -views);
                        left[0] += views;
                    });
        }
        if (left[0] > 0) {
            postings.add(video, minute, cell.getCountry(), left[0]);
        }
    }

    /** For a minute that has left every bucket. Of a day that is not complete, only the all-time count says what there is. */
    private void changeDay(VideoId video, Correction.Cell cell, Postings postings) {
        int day = history.dayOf(cell.getMinuteMillis());
        VideoTotals own = totals.of(video);
        long[] held = {0};
        history.reader()
                .forEach(
                        video,
                        new PackedCounts(own.getCounts()),
                        DaySpan.of(day, day + 1),
                        (same, rollup, country, views) ->
                                held[0] += rollup || country != cell.getCountry() ? 0 : views);
        PageRange.of(postings.horizon().from(Window.MONTH), history.calendar().startMillis(day + 1), List.of(video))
                .forEach(
                        pages.reader(),
                        (key, page) -> Pages.forEach(
                                page,
                                video::isSpelledBy,
                                (country, views) ->
                                        held[0] -= page.getRollup() || country != cell.getCountry() ? 0 : views));
        long change = Math.max(cell.getViews(), -Math.max(0, held[0]));
        postings.addToDay(video, day, false, cell.getCountry(), change);
        postings.addToAllTime(
                video,
                cell.getCountry(),
                history.isComplete(day)
                        ? change
                        : Math.max(cell.getViews(), -olderThanTheMonth(own, cell.getCountry())));
    }

    /** Without baselines. The totals have no entry for an unknown country: that is the world less the known ones. */
    private static long olderThanTheMonth(VideoTotals totals, int country) {
        int world = Country.WORLD.number();
        long views = 0;
        for (PackedCounts.Row row : new PackedCounts(totals.getCounts()).rows()) {
            long older = row.in(Window.ALL) - row.in(Window.MONTH);
            if (row.country() == country) {
                views += older;
            } else if (country == world) {
                views -= older;
            }
        }
        for (Baseline baseline : totals.getBaselinesList()) {
            views -= baseline.getCountry() == country ? baseline.getViews() : 0;
        }
        return views;
    }

    private static byte[] lastVoidKey(VideoId video) {
        return ByteBuffer.allocate(1 + video.length())
                .put(LAST_VOID)
                .put(video.toByteString().asReadOnlyByteBuffer())
                .array();
    }

    private static byte[] appliedKey(VideoId video, Correction correction) {
        return ByteBuffer.allocate(9 + video.length())
                .put(APPLIED)
                .putInt(correction.getDay())
                .putInt(correction.getSequence())
                .put(video.toByteString().asReadOnlyByteBuffer())
                .array();
    }
}
