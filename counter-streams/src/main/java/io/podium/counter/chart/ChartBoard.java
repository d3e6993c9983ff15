package io.podium.counter.chart;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.list.ListFilter;
import io.podium.core.proto.QueriesProto.ChartSpec;
import io.podium.core.proto.QueriesProto.RankedChart;
import io.podium.core.time.ZoneDays;
import io.podium.counter.catalogue.FacetFilter;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.history.DaySpan;
import io.podium.counter.rank.ListIds;
import io.podium.counter.tally.Shards;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One chart in one partition. Queries read its shares and note their interest; all else is the stream thread's. */
final class ChartBoard {
    /** Partitions that are further apart than this many steps have no instant in common. */
    private static final int MAX_INSTANTS = 16;

    final ChartSpec spec;
    final FacetFilter filter;
    final ConcurrentNavigableMap<Long, RankedChart> sharesByInstant = new ConcurrentSkipListMap<>();
    volatile long askedAtMillis;

    DaySpan span;
    long publishedFromMillis;

    /** Null until the first scan has ended. */
    @Nullable
    Standings current;

    /** What a scan is finding, which has passed the shards below {@link #nextShard}. */
    @Nullable
    Standings scanned;

    int nextShard;

    /** Throws an {@link IllegalArgumentException} if no reader could have asked for it. */
    ChartBoard(ChartSpec spec) {
        ListFilter wanted = ListFilter.fromProto(spec.getFilter());
        long days = (long) spec.getEndDay() - spec.getFirstDay();
        if (days < 0 || days > 366 || Math.abs((long) spec.getFirstDay()) > 2L * ZoneDays.END) {
            throw new IllegalArgumentException("A chart is of at most a year");
        }
        this.spec = spec;
        this.filter = new FacetFilter(wanted);
        this.span = new DaySpan(
                spec.getFirstDay(), spec.getEndDay(), ListIds.countriesOf(Country.ofNumber(spec.getCountry()), wanted));
    }

    boolean keeps(@Nullable Facets facets) {
        return facets != null && filter.keeps(facets, publishedFromMillis);
    }

    /** Gives the standings that must hear of a change to this video. */
    void forEachThatHas(VideoId video, Consumer<Standings> action) {
        if (current != null) {
            action.accept(current);
        }
        if (scanned != null && Shards.of(video.hash()) < nextShard) {
            action.accept(scanned);
        }
    }

    /** It must be scanned again before it answers. */
    void distrust() {
        current = null;
        scanned = null;
        sharesByInstant.clear();
    }

    void publish(long toMillis, RankedChart share) {
        sharesByInstant.put(toMillis, share);
        if (sharesByInstant.size() > MAX_INSTANTS) {
            sharesByInstant.pollFirstEntry();
        }
    }
}
