package io.podium.counter.chart;

import io.podium.core.list.Ranking;
import io.podium.core.proto.QueriesProto.RankedChart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Joins the partitions' shares of a chart. */
public final class ChartShares {
    private record Row(Ranking.Entry rank, RankedChart share, int index) {}

    private ChartShares() {}

    /**
     * The best {@code k}; empty if the shares do not prove them. A video's views live in one partition, so the shares
     * together are the true top as far down as the first of them to end while its partition has more.
     */
    public static Optional<RankedChart> join(List<RankedChart> shares, int k) {
        List<Row> rows = new ArrayList<>();
        for (RankedChart share : shares) {
            List<Ranking.Entry> entries = Ranking.fromProto(share.getRanking()).entries();
            if (entries.isEmpty() && !share.getWhole()) {
                return Optional.empty();
            }
            IntStream.range(0, entries.size()).forEach(i -> rows.add(new Row(entries.get(i), share, i)));
        }
        rows.sort(Comparator.comparing(Row::rank, Ranking.BEST_FIRST));
        List<Row> best = rows.subList(0, Math.min(k, rows.size()));
        RankedChart.Builder chart = RankedChart.newBuilder();
        for (int place = 0; place < best.size(); place++) {
            Row row = best.get(place);
            if (place < k - 1
                    && !row.share().getWhole()
                    && row.index() == row.share().getRanking().getViewsCount() - 1) {
                return Optional.empty();
            }
            if (row.index() < row.share().getHourViewsCount()) {
                chart.addHourViews(row.share().getHourViews(row.index()))
                        .addDayViews(row.share().getDayViews(row.index()));
            }
        }
        return Optional.of(chart.setRanking(
                        Ranking.of(best.stream().map(Row::rank).toList()).toProto())
                .build());
    }
}
