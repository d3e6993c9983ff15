package io.podium.counter.read;

import io.podium.core.proto.CounterProto.ClockState;
import io.podium.core.proto.CounterProto.TimeSpan;
import io.podium.counter.tally.LogTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The clock of one partition of {@code views}: the greatest stamp that it has read and believed.
 *
 * <p>A machine that starts with its clock three days ahead looks just like one that was off for three days. Either leaves
 * a <em>gap</em> in the log. So the clock follows, but it remembers the gap for a day, and meanwhile time is not
 * <em>settled</em> past the gap's start: nothing may be destroyed that would be needed there. If both the log and this
 * machine then come back to an instant inside the gap, the gap was a mistake, and the clock is set back.
 *
 * <p>It is never set back to any other instant. The log has a past there, so it is the new time that is in doubt.
 */
final class LogClock {

    private static final long PROBATION_MILLIS = LogTime.DAY;
    private static final int MAX_GAPS = 16;
    /** Before a new log's first record, only imported and late views can have anything to lose. */
    private static final long FIRST_GAP_UNSETTLED_MILLIS = 7 * LogTime.DAY;

    private final ClockState.Builder state;
    private long millis;

    LogClock(long millis, ClockState state) {
        this.millis = millis;
        this.state = state.toBuilder();
    }

    long millis() {
        return millis;
    }

    ClockState state() {
        return state.build();
    }

    /** The clock will never be set back to before this. */
    long settledMillis() {
        if (state.getGapsCount() == 0) {
            return millis;
        }
        TimeSpan gap = state.getGaps(0);
        return gap.getFromMillis() == LogTime.EARLIEST
                ? gap.getToMillis() - FIRST_GAP_UNSETTLED_MILLIS
                : gap.getFromMillis();
    }

    /** Whether this stamp, read now, shows that the clock ran ahead. */
    boolean isRefutedBy(long stampMillis, long nowMillis) {
        return Math.max(stampMillis, nowMillis) < millis - LogTime.FUTURE
                && stampMillis >= LogTime.EARLIEST
                && state.getGapsList().stream()
                        .anyMatch(gap ->
                                stampMillis >= gap.getFromMillis() - LogTime.FUTURE && stampMillis < gap.getToMillis());
    }

    void setBack(long stampMillis) {
        long aheadMillis = millis;
        millis = stampMillis;
        state.getGapsList().stream()
                .filter(gap -> gap.getToMillis() > stampMillis)
                .forEach(gap -> noteWrongStamps(gap.getToMillis(), aheadMillis, stampMillis));
        keepGaps(gap -> gap.getToMillis() <= stampMillis);
    }

    /** Takes a record's stamp, and says whether it was believed. In place of one from the future it takes the present. */
    boolean advance(long stampMillis, long nowMillis) {
        boolean believed = stampMillis <= nowMillis + LogTime.MAX_SKEW;
        long next = Math.max(millis, believed ? stampMillis : nowMillis);
        if (next > millis + LogTime.FUTURE) {
            addGap(millis == 0 ? LogTime.EARLIEST : millis, next);
        }
        millis = next;
        if (state.getGapsCount() > 0 && state.getGaps(0).getToMillis() + PROBATION_MILLIS <= next) {
            keepGaps(gap -> gap.getToMillis() + PROBATION_MILLIS > next);
        }
        if (!believed) {
            noteWrongStamps(stampMillis, stampMillis, nowMillis);
        }
        return believed;
    }

    /**
     * Whether a record with this stamp is new, although its offset has been read.
     *
     * @param rereading whether the record before it was an old one
     */
    boolean isUnseen(long stampMillis, long nowMillis, boolean rereading) {
        if (stampMillis <= millis) {
            // The log may lose its end while the clock is ahead, and go on by the right one.
            return isRefutedBy(stampMillis, nowMillis)
                    && state.getGapsList().stream()
                            .anyMatch(gap -> stampMillis > gap.getFromMillis() && stampMillis < gap.getToMillis());
        }
        // True time comes to a wrong run's stamps one day. But a log that is read again comes to them by way of earlier
        // records.
        return (!rereading && stampMillis <= nowMillis + LogTime.MAX_SKEW)
                || state.getWrongStampsList().stream()
                        .noneMatch(wrong -> stampMillis >= wrong.getFromMillis() && stampMillis <= wrong.getToMillis());
    }

    /** Spans that are far apart are kept apart, because any stamp inside one is in doubt. */
    private void noteWrongStamps(long fromMillis, long toMillis, long presentMillis) {
        List<TimeSpan> ahead = state.getWrongStampsList().stream()
                .filter(span -> span.getToMillis() > presentMillis)
                .toList();
        state.clearWrongStamps();
        TimeSpan.Builder added = TimeSpan.newBuilder().setFromMillis(fromMillis).setToMillis(toMillis);
        for (TimeSpan span : ahead) {
            boolean near = span.getFromMillis() <= toMillis + LogTime.FUTURE
                    && fromMillis <= span.getToMillis() + LogTime.FUTURE;
            if (near || ahead.size() >= MAX_GAPS) {
                added.setFromMillis(Math.min(added.getFromMillis(), span.getFromMillis()))
                        .setToMillis(Math.max(added.getToMillis(), span.getToMillis()));
            } else {
                state.addWrongStamps(span);
            }
        }
        state.addWrongStamps(added);
    }

    private void addGap(long fromMillis, long toMillis) {
        state.addGapsBuilder().setFromMillis(fromMillis).setToMillis(toMillis);
        if (state.getGapsCount() > MAX_GAPS) {
            TimeSpan shortest = Collections.min(
                    state.getGapsList(), Comparator.comparingLong(gap -> gap.getToMillis() - gap.getFromMillis()));
            keepGaps(gap -> !gap.equals(shortest));
        }
    }

    private void keepGaps(Predicate<TimeSpan> kept) {
        List<TimeSpan> gaps = state.getGapsList().stream().filter(kept).toList();
        state.clearGaps().addAllGaps(gaps);
    }
}
