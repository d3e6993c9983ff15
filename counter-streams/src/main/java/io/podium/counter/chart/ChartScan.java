package io.podium.counter.chart;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.TrendScore;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import io.podium.counter.history.DayBlock;
import io.podium.counter.history.DayReader;
import io.podium.counter.history.DaySpan;
import io.podium.counter.rank.RankedVideo;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.Tally;
import io.podium.counter.totals.Totals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one shard's videos into a chart's standings. */
record ChartScan(ByteStore store, Totals totals, DayReader days, ChartBoard board, Standings standings) {
    /** With fewer of a label's videos than this in a shard, looking each up is cheaper than reading every block. */
    private static final int FEW_VIDEOS = 48;

    /** Returns about how many videos it read. */
    int scan(int shard) {
        long label = board.filter.rarestLabel();
        List<VideoId> labelled =
                label == Facets.NO_LABEL ? null : new IndexRange.Labelled(label).videosIn(shard, store);
        if (labelled != null && (board.spec.getTrending() || labelled.size() < FEW_VIDEOS)) {
            labelled.forEach(this::lookUp);
            return labelled.size();
        }
        if (board.spec.getTrending()) {
            int[] read = {0};
            totals.forEachListed(shard, (video, own) -> {
                read[0]++;
                if (board.keeps(own.facets())) {
                    score(video, own, board, standings);
                }
            });
            return read[0];
        }
        return sumDays(shard, labelled == null ? null : new HashSet<>(labelled));
    }

    /** Finds one video's exact value. */
    void lookUp(VideoId video) {
        RankedVideo own = totals.listed(video);
        if (own == null || !board.keeps(own.facets())) {
            return;
        }
        if (board.spec.getTrending()) {
            score(video, own, board, standings);
        } else {
            standings.set(video, days.views(video, own, board.span), own.facets());
        }
    }

    static void score(VideoId video, RankedVideo own, ChartBoard board, Standings standings) {
        long hourViews = own.views(board.span.countries(), Window.HOUR);
        long dayViews = hourViews == 0 ? 0 : own.views(board.span.countries(), Window.DAY);
        Standings.Place place = standings.set(video, TrendScore.thousandths(hourViews, dayViews), own.facets());
        if (place != null) {
            place.hourViews = hourViews;
            place.dayViews = dayViews;
        }
    }

    /** Only the few videos whose sums reach the standings have their totals read, to see whether they may be listed. */
    private int sumDays(int shard, @Nullable Set<VideoId> labelled) {
        DaySpan span = board.span;
        Tally sums = new Tally();
        int[] read = {0};
        days.monthsOf(span)
                .forEach(month -> DayBlock.forEachOfShard(store, month, shard, block -> {
                    for (; block.next(); read[0]++) {
                        long views = block.sum(span);
                        if (views != 0) {
                            sums.add(block.indexIn(sums), 0, views);
                        }
                    }
                }));
        if (days.openDaysOf(span).findAny().isPresent()) {
            totals.forEachListed(shard, (video, own) -> {
                read[0]++;
                long views = days.openViews(own, span);
                if (views != 0) {
                    sums.add(sums.indexOf(video), 0, views);
                }
            });
        }
        sums.forEach(new Cells(1), (index, sum) -> {
            if ((labelled == null || labelled.contains(sums.video(index)))
                    && standings.admits(sums.hash(index), sum.amount(0))) {
                VideoId video = sums.video(index);
                RankedVideo own = totals.listed(video);
                if (own != null && board.keeps(own.facets())) {
                    standings.set(video, sum.amount(0), own.facets());
                }
            }
        });
        return read[0];
    }
}
