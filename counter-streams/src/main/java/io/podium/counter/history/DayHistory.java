package io.podium.counter.history;

import com.google.protobuf.ByteString;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.CounterProto.DaysState;
import io.podium.core.proto.CounterProto.OpenDay;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.time.ZoneDays;
import io.podium.counter.model.Rules;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.Changes;
import io.podium.counter.totals.CountColumns;
import io.podium.counter.totals.Totals;
import io.podium.counter.totals.TotalsKeys;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each video's views by day and country.
 *
 * <p>Nearly every view is today's, and rewriting a {@link DayBlock} for each would cost more than all other counting. So
 * today is <em>open</em>: its views go to one more {@link CountColumns column} of the totals, which are being changed
 * anyway. An hour after its end, one walk over the totals <em>files</em> the day, by moving that column to the blocks.
 * Changes to any other day are filed at once. The invariant: <strong>a day's count is what is filed plus what its column
 * holds</strong>, so a change may go to either.
 */
public final class DayHistory {
    /** Most late views are late by less than this. */
    private static final long OPEN_AFTER_END_MILLIS = LogTime.HOUR;

    /** Filing a video costs several times as much as counting it. */
    private static final int FILING_SLICES_PER_SLICE = 4;

    /** Hears of what changes days without passing through an open day's column. */
    public interface Listener {
        void filed(VideoId video, int day, int country, long views);

        /** A day has been opened, or days have been dropped. */
        void coverageChanged();
    }

    private final ByteStore store;
    private final Totals totals;
    private final AtomicLong version;
    private final Rules rules;
    private final DaysState.Builder state;
    private final Cells scratch = new Cells(DayBlock.KEY_SPACE);
    private final List<Listener> listeners = new ArrayList<>();
    private @Nullable ZoneDays calendar;

    // The day that was last asked for.
    private int day;
    private long dayStartMillis;
    private long dayEndMillis;

    public DayHistory(ByteStore store, Totals totals, ActiveTable table, Progress saved, Rules rules) {
        this.store = store;
        this.totals = totals;
        this.version = table.version();
        this.rules = rules;
        this.state = saved.getDays().toBuilder();
    }

    public void saveTo(Progress.Builder progress) {
        progress.setDays(state);
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    /** It is good until the days next change. */
    public DayReader reader() {
        return new DayReader(store, state.build());
    }

    public Coverage coverage() {
        return state.getCoverage();
    }

    /** The first call fixes the zone. */
    public ZoneDays calendar() {
        if (calendar == null) {
            if (coverage().getZone().isEmpty()) {
                state.getCoverageBuilder().setZone(rules.history().zone().get().getId());
            }
            calendar = new ZoneDays(ZoneId.of(coverage().getZone()));
        }
        return calendar;
    }

    public int dayOf(long millis) {
        if (millis < dayStartMillis || millis >= dayEndMillis) {
            day = calendar().dayOf(millis);
            dayStartMillis = calendar().startMillis(day);
            dayEndMillis = calendar().startMillis(day + 1);
        }
        return day;
    }

    /** The coarsest time that stands for this one: the start of its hour or, in a zone such as India's, of its day. */
    public long hourOf(long millis) {
        dayOf(millis);
        return Math.max(LogTime.floor(millis, LogTime.HOUR), LogTime.floor(dayStartMillis, LogTime.MINUTE));
    }

    public boolean isKept(int someDay) {
        return !coverage().hasKeptFromDay() || someDay >= coverage().getKeptFromDay();
    }

    /** Whether the day has all of its views. */
    public boolean isComplete(int someDay) {
        return isKept(someDay)
                && (!coverage().hasCompleteSinceDay() || someDay >= coverage().getCompleteSinceDay());
    }

    /** Notes that the views from before this time are lacking. */
    public void startAt(long millis) {
        int completeSince = dayOf(millis - 1) + 1;
        state.getCoverageBuilder().setCompleteSinceDay(completeSince);
    }

    /** The bit of the column that takes this day's changes, or 0 if they must be filed. */
    public int columnBit(int someDay, int today) {
        for (int i = 0; i < state.getOpenCount(); i++) {
            OpenDay open = state.getOpen(i);
            if (CountColumns.ofDay(open.getDay()) == CountColumns.ofDay(someDay)) {
                return open.getDay() == someDay && open.getFilingCursor().isEmpty()
                        ? 1 << CountColumns.ofDay(someDay)
                        : 0;
            }
        }
        if (someDay != today) {
            return 0;
        }
        state.addOpen(OpenDay.newBuilder().setDay(someDay));
        listeners.forEach(Listener::coverageChanged);
        return 1 << CountColumns.ofDay(someDay);
    }

    public void apply(DayChanges changes) {
        file(changes, (video, firstDay, cells) -> {
            for (int i = 0; i < cells.size(); i++) {
                int key = cells.key(i);
                for (Listener listener : listeners) {
                    listener.filed(video, firstDay + key / Country.NUMBERS / 2, key % Country.NUMBERS, cells.amount(i));
                }
            }
        });
    }

    private interface FilingVisitor {
        void visit(VideoId video, int firstDay, Cells cells);
    }

    private void file(DayChanges changes, FilingVisitor visitor) {
        changes.byMonth().forEach((month, tally) -> {
            if (!isKept(ZoneDays.firstDayOf(month + 1) - 1)) {
                return;
            }
            calendar();
            version.incrementAndGet();
            state.setFirstMonth(state.getEndMonth() == 0 ? month : Math.min(month, state.getFirstMonth()));
            state.setEndMonth(Math.max(month + 1, state.getEndMonth()));
            int firstDay = ZoneDays.firstDayOf(month);
            // A tally's videos come in the order of their hashes, and so a block at a time.
            Deque<DayBlock.Rewrite> open = new ArrayDeque<>(1);
            tally.forEach(scratch, (index, cells) -> {
                int number = DayBlock.numberOf(tally.hash(index));
                if (!open.isEmpty() && open.element().number() != number) {
                    open.remove().finish();
                }
                if (open.isEmpty()) {
                    open.add(new DayBlock.Rewrite(store, month, number));
                }
                VideoId video = tally.video(index);
                open.element().add(video, cells);
                visitor.visit(video, firstDay, cells);
            });
            open.forEach(DayBlock.Rewrite::finish);
        });
    }

    /** Removes a video's filed days. */
    public void erase(VideoId video) {
        int number = DayBlock.numberOf(video.hash());
        version.incrementAndGet();
        for (int month = state.getFirstMonth(); month < state.getEndMonth(); month++) {
            if (DayBlock.read(store, month, number).find(video)) {
                DayBlock.Rewrite block = new DayBlock.Rewrite(store, month, number);
                block.remove(video);
                block.finish();
            }
        }
    }

    /** Does one slice of filing a day or dropping a month, and says whether there was any. */
    public boolean maintain(long toMillis, long settledMillis) {
        for (int i = 0; i < state.getOpenCount(); i++) {
            OpenDay open = state.getOpen(i);
            // A day lies in the future after a clock has been set back.
            if (!open.getFilingCursor().isEmpty()
                    || open.getDay() < dayOf(toMillis - OPEN_AFTER_END_MILLIS)
                    || open.getDay() > dayOf(toMillis)) {
                fileOpenDay(i, open);
                return true;
            }
        }
        return rules.history().keptDays() > 0
                && state.getEndMonth() > 0
                && drop(calendar().dayOf(settledMillis) - rules.history().keptDays());
    }

    private void fileOpenDay(int index, OpenDay open) {
        int column = CountColumns.ofDay(open.getDay());
        Changes emptied = new Changes(rules.sliceVideos());
        DayChanges filed = new DayChanges();
        byte[] next = totals.walkCounts(
                open.getFilingCursor().isEmpty()
                        ? TotalsKeys.beforeShard(0)
                        : open.getFilingCursor().toByteArray(),
                1 + rules.sliceVideos() / FILING_SLICES_PER_SLICE,
                (video, counts) -> counts.forEachCountry(column, (country, views) -> {
                    emptied.add(video, 1 << column, country, -views);
                    filed.add(video, open.getDay(), false, country, views);
                }));
        totals.applyUnseen(emptied);
        file(filed, (video, firstDay, cells) -> {});
        if (next == null) {
            state.removeOpen(index);
        } else {
            state.setOpen(index, open.toBuilder().setFilingCursor(ByteString.copyFrom(next)));
        }
    }

    /** Answers leave out a day at once. Its block goes with the rest of its month. */
    private boolean drop(int keptFromDay) {
        if (isKept(keptFromDay - 1)) {
            state.getCoverageBuilder().setKeptFromDay(keptFromDay);
            listeners.forEach(Listener::coverageChanged);
            return true;
        }
        int month = state.getFirstMonth();
        if (month >= Math.min(state.getEndMonth(), ZoneDays.monthOf(coverage().getKeptFromDay()))) {
            return false;
        }
        List<ByteStore.Item> blocks =
                store.first(DayBlock.PER_SHARD, DayBlock.before(month), DayBlock.before(month + 1));
        blocks.forEach(block -> store.delete(block.key()));
        state.setFirstMonth(blocks.isEmpty() ? month + 1 : month);
        return true;
    }
}
