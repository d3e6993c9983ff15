package io.podium.counter.chart;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.history.DayHistory;
import io.podium.counter.history.DayReader;
import io.podium.counter.history.DaySpan;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.RankedVideo;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Shards;
import io.podium.counter.totals.Changes;
import io.podium.counter.totals.CountColumns;
import io.podium.counter.totals.Totals;
import io.podium.counter.totals.TotalsWatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one partition's shares of the charts that are being asked for. A chart is scanned once, between steps; from then
 * on it follows every change, and has a share for the end of each step. Nothing is stored, so a restart scans again.
 */
public final class Charts implements TotalsWatcher, DayHistory.Listener {
    /** A chart that every view may change is kept this long after it was last asked for. Any other stays while there is room. */
    private static final long LIVE_IDLE_MILLIS = 10 * LogTime.MINUTE;

    /** Scans go in shorter slices than steps, because somebody may be waiting for a chart that is next in line. */
    private static final int SCAN_SLICES_PER_SLICE = 8;

    private static final int RECENT = Changes.bit(Window.HOUR) | Changes.bit(Window.DAY);

    /** @param columns the bits of the totals' columns that it depends on */
    private record LiveBoard(ChartBoard board, int columns) {}

    private final ChartDesk desk;
    private final ByteStore store;
    private final Totals totals;
    private final DayHistory history;
    private final Rules rules;
    private final Set<ChartBoard> boards = new LinkedHashSet<>();
    private final Queue<ChartBoard> scanning = new ArrayDeque<>();
    private List<LiveBoard> live = List.of();

    private Charts(ChartDesk desk, ByteStore store, Totals totals, DayHistory history, Rules rules) {
        this.desk = desk;
        this.store = store;
        this.totals = totals;
        this.history = history;
        this.rules = rules;
    }

    public static Charts following(ChartDesk desk, ByteStore store, Totals totals, DayHistory history, Rules rules) {
        Charts charts = new Charts(desk, store, totals, history, rules);
        totals.watch(charts);
        history.listen(charts);
        return charts;
    }

    @Override
    public void counted(VideoId video, RankedVideo own, Cells cells) {
        for (int i = 0; i < live.size(); i++) {
            ChartBoard board = live.get(i).board();
            if (board.keeps(own.facets())) {
                counted(video, own, cells, board, live.get(i).columns());
            }
        }
    }

    private static void counted(VideoId video, RankedVideo own, Cells cells, ChartBoard board, int columns) {
        boolean touched = false;
        long sum = 0;
        for (int i = 0; i < cells.size(); i++) {
            if ((Changes.columnsOf(cells.key(i)) & columns) != 0
                    && board.span.hasCountry(Changes.countryOf(cells.key(i)))) {
                touched = true;
                sum += cells.amount(i);
            }
        }
        long views = sum;
        if (touched && board.spec.getTrending()) {
            board.forEachThatHas(video, standings -> ChartScan.score(video, own, board, standings));
        } else if (views != 0) {
            board.forEachThatHas(video, standings -> standings.add(video, views, own.facets()));
        }
    }

    @Override
    public void filed(VideoId video, int day, int country, long views) {
        for (ChartBoard board : boards) {
            if (board.span.hasDay(day) && board.span.hasCountry(country)) {
                RankedVideo own = totals.listed(video);
                if (own != null && board.keeps(own.facets())) {
                    board.forEachThatHas(video, standings -> standings.add(video, views, own.facets()));
                }
            }
        }
    }

    @Override
    public void relisted(VideoId video, @Nullable Facets before, @Nullable Facets after) {
        for (ChartBoard board : boards) {
            boolean redated = before != null
                    && after != null
                    && before.publishedAtMillis() != after.publishedAtMillis()
                    && board.publishedFromMillis != Facets.UNPUBLISHED;
            if (board.keeps(before) != board.keeps(after) || redated) {
                board.forEachThatHas(video, standings -> {
                    standings.remove(video);
                    if (board.keeps(after) && !standings.suspect(video)) {
                        board.distrust();
                    }
                });
            }
        }
    }

    @Override
    public void coverageChanged() {
        DayReader days = history.reader();
        List<LiveBoard> found = new ArrayList<>();
        for (ChartBoard board : boards) {
            DaySpan kept = board.span.keptIn(history.coverage());
            if (!kept.equals(board.span)) {
                board.span = kept;
                board.distrust();
            }
            int columns = board.spec.getTrending()
                    ? RECENT
                    : days.openDaysOf(kept)
                            .map(day -> 1 << CountColumns.ofDay(day))
                            .sum();
            if (columns != 0) {
                found.add(new LiveBoard(board, columns));
            }
        }
        live = found;
    }

    /** After a rewind. */
    public void distrust() {
        boards.forEach(ChartBoard::distrust);
    }

    /** Takes the end of a step. */
    public void reached(long toMillis) {
        desk.cover(history.coverage());
        boards.forEach(board -> publish(board, toMillis));
    }

    private void publish(ChartBoard board, long toMillis) {
        long publishedFromMillis = board.filter.publishedFromMillis(toMillis);
        boolean aged = publishedFromMillis != board.publishedFromMillis;
        board.publishedFromMillis = publishedFromMillis;
        for (Standings standings :
                Stream.of(board.current, board.scanned).filter(Objects::nonNull).toList()) {
            if (aged) {
                standings.removePublishedBefore(publishedFromMillis);
            }
            List<VideoId> suspects = standings.takeSuspects();
            if (!suspects.isEmpty()) {
                suspects.forEach(new ChartScan(store, totals, history.reader(), board, standings)::lookUp);
            }
        }
        if (board.current != null) {
            board.publish(toMillis, board.current.share(!board.spec.getTrending()));
        }
    }

    /** Between steps: follows the demand, does one slice of a scan, and says whether there was any. The scans take turns. */
    public boolean fill(long toMillis, long nowMillis) {
        followDemand(toMillis, nowMillis);
        ChartBoard board = scanning.poll();
        Standings standings = board == null ? null : board.scanned;
        if (board == null || standings == null) {
            return board != null;
        }
        ChartScan scan = new ChartScan(store, totals, history.reader(), board, standings);
        for (int read = 0; board.nextShard < Shards.COUNT && read <= rules.sliceVideos() / SCAN_SLICES_PER_SLICE; ) {
            read += scan.scan(board.nextShard++);
        }
        if (board.nextShard < Shards.COUNT) {
            scanning.add(board);
        } else {
            board.current = standings;
            board.scanned = null;
            desk.cover(history.coverage());
            publish(board, toMillis);
        }
        return true;
    }

    private void followDemand(long toMillis, long nowMillis) {
        live.stream()
                .map(LiveBoard::board)
                .filter(board -> Math.abs(nowMillis - board.askedAtMillis) > LIVE_IDLE_MILLIS)
                .forEach(desk::drop);
        Set<ChartBoard> wanted = new HashSet<>(desk.boards());
        if (!wanted.equals(boards)) {
            boards.retainAll(wanted);
            boards.addAll(wanted);
            coverageChanged();
        }
        scanning.removeIf(board -> board.scanned == null || !boards.contains(board));
        for (ChartBoard board : boards) {
            Standings current = board.current;
            boolean inUse = Math.abs(nowMillis - board.askedAtMillis) <= ChartDesk.IN_USE_MILLIS;
            if (board.scanned == null && inUse && (current == null || current.isShort(current.share(false)))) {
                board.scanned = new Standings(board.spec.getDeep() ? rules.k() : rules.depth());
                board.nextShard = 0;
                board.publishedFromMillis = board.filter.publishedFromMillis(toMillis);
                scanning.add(board);
            }
        }
    }
}
