package io.podium.counter.history;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.DaysState;
import io.podium.core.proto.CounterProto.OpenDay;
import io.podium.core.time.ZoneDays;
import io.podium.counter.rank.RankedVideo;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.totals.CountColumns;
import io.podium.counter.totals.PackedCounts;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Reads videos' days from a store that does not change meanwhile. It keeps each month's last block, so videos that come in
 * the order of their hashes share reads.
 */
public final class DayReader {
    private record HeldBlock(int number, DayBlock block) {}

    private final ByteReader store;
    private final DaysState state;
    private final Map<Integer, HeldBlock> heldByMonth = new HashMap<>();

    public DayReader(ByteReader store, DaysState state) {
        this.store = store;
        this.state = state;
    }

    /** The months that may have blocks with some of these days. */
    public IntStream monthsOf(DaySpan span) {
        return span.firstDay() >= span.endDay()
                ? IntStream.empty()
                : IntStream.range(
                        Math.max(state.getFirstMonth(), ZoneDays.monthOf(span.firstDay())),
                        Math.min(state.getEndMonth(), ZoneDays.monthOf(span.endDay() - 1) + 1));
    }

    /** Those of the days that may have views in the totals. */
    public IntStream openDaysOf(DaySpan span) {
        return state.getOpenList().stream().mapToInt(OpenDay::getDay).filter(span::hasDay);
    }

    /** Visits the cells of a video that have been filed. */
    public void forEachFiled(VideoId video, DaySpan span, DayBlock.DayVisitor visitor) {
        int number = DayBlock.numberOf(video.hash());
        monthsOf(span).forEach(month -> {
            HeldBlock held = heldByMonth.get(month);
            if (held == null || held.number() != number) {
                held = new HeldBlock(number, DayBlock.read(store, month, number));
                heldByMonth.put(month, held);
            }
            if (held.block().find(video)) {
                held.block().forEachCell((day, rollup, country, views) -> {
                    if (span.hasDay(day) && span.hasCountry(country)) {
                        visitor.visit(day, rollup, country, views);
                    }
                });
            }
        });
    }

    /** Visits all of a video's cells. A day and country may come more than once. */
    public void forEach(VideoId video, PackedCounts totals, DaySpan span, DayBlock.DayVisitor visitor) {
        forEachFiled(video, span, visitor);
        openDaysOf(span)
                .forEach(day -> totals.forEachCountry(CountColumns.ofDay(day), (country, views) -> {
                    if (span.hasCountry(country)) {
                        visitor.visit(day, false, country, views);
                    }
                }));
    }

    public long openViews(RankedVideo totals, DaySpan span) {
        long views = 0;
        for (int i = 0; i < state.getOpenCount(); i++) {
            int day = state.getOpen(i).getDay();
            views += span.hasDay(day) ? totals.views(span.countries(), CountColumns.ofDay(day)) : 0;
        }
        return views;
    }

    public long views(VideoId video, RankedVideo totals, DaySpan span) {
        long[] sum = {openViews(totals, span)};
        forEachFiled(video, span, (day, rollup, country, views) -> sum[0] += views);
        return sum[0];
    }
}
