package io.podium.micro;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.counter.model.HistoryRules;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.Boards;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Keeping one window's 201 lists, and reporting them every fifth second. Each iteration goes on from the last, and counts
 * only rise, so the plain version holds more and more videos.
 */
public class RankBenchmark extends PartitionTraffic {
    private static final int DEPTH = Rules.usualDepth(TopKList.MAX_K, PARTITIONER.partitions());
    private static final long EPOCH_MILLIS = 5000;

    private record ListedVideo(int list, VideoId video) {}

    private record CountChange(int list, VideoId video, long before, long after) {}

    private final Boards boards = new Boards(
            new Rules(PARTITIONER, EPOCH_MILLIS, 0, 0, TopKList.MAX_K, DEPTH, 0, 0, 0, 0, false, HistoryRules.UTC),
            new NoStore());
    private final Map<Integer, TreeSet<Ranking.Entry>> sorted = new HashMap<>();
    private final Map<ListedVideo, Long> totals = new HashMap<>();
    private final List<CountChange> changes = new ArrayList<>();

    @Override
    void prepare() {
        Map<ListedVideo, Long> sums = new HashMap<>();
        for (View view : views) {
            for (Country country : List.of(Country.WORLD, view.country())) {
                sums.merge(new ListedVideo(Boards.listOf(country.number(), Window.ALL), view.video()), 1L, Long::sum);
            }
        }
        changes.clear();
        sums.forEach((cell, added) -> {
            long after = totals.merge(cell, added, Long::sum);
            changes.add(new CountChange(cell.list(), cell.video(), after - added, after));
        });
    }

    @Benchmark
    public void boards(Blackhole sink) {
        for (CountChange change : changes) {
            boards.update(change.list(), change.video(), change.before(), change.after());
        }
        boards.save();
        if (nowMillis() % EPOCH_MILLIS == 0) {
            sink.consume(boards.report(Window.ALL, false));
        }
    }

    @Benchmark
    public void plainTreeSets(Blackhole sink) {
        for (CountChange change : changes) {
            TreeSet<Ranking.Entry> list =
                    sorted.computeIfAbsent(change.list(), unused -> new TreeSet<>(Ranking.BEST_FIRST));
            if (change.before() > 0) {
                list.remove(new Ranking.Entry(change.video(), change.before()));
            }
            list.add(new Ranking.Entry(change.video(), change.after()));
        }
        if (nowMillis() % EPOCH_MILLIS == 0) {
            sorted.values()
                    .forEach(list -> sink.consume(
                            Ranking.of(list.stream().limit(DEPTH).toList()).toProto()));
        }
    }
}
