package io.podium.counter.rank;

import io.podium.core.Window;
import io.podium.counter.catalogue.IndexRange;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Finds leaders for the filtered lists that are short: from a {@link Seed} if that will do, or else by {@link Fill}s, which take turns. */
final class FillScheduler {

    /** Scans go in shorter slices than steps, because somebody may be waiting for a list that is next in line. */
    private static final int FILL_SLICES_PER_SLICE = 8;

    private static final int SEEDS_PER_SLICE = 8;

    /** A scan's first turn is this much shorter, since all that it need show is whether its range is small. */
    private static final int FIRST_TURNS_PER_SLICE = 8;

    /** One pass over all videos costs about as much as this many scans of a category, which read their videos one by one. */
    private static final int SCANS_PER_PASS = 12;

    private final Collection<FilteredBoard> boards;
    private final IntFunction<Leaders> unfiltered;
    private final IntFunction<Leaders> emptyLeaders;
    private final Publications publications;
    private final int sliceVideos;

    /** In the order of their starts. */
    private final Map<IndexRange, Fill> fills = new LinkedHashMap<>();

    private boolean oldestsTurn;

    /**
     * @param boards a live view of the partition's filtered lists
     * @param unfiltered gives the leaders of a list by its {@link Boards#listOf number}
     * @param emptyLeaders makes a set of a given depth
     */
    FillScheduler(
            Collection<FilteredBoard> boards,
            IntFunction<Leaders> unfiltered,
            IntFunction<Leaders> emptyLeaders,
            Publications publications,
            int sliceVideos) {
        this.boards = boards;
        this.unfiltered = unfiltered;
        this.emptyLeaders = emptyLeaders;
        this.publications = publications;
        this.sliceVideos = sliceVideos;
    }

    /** Does one slice, and says whether there was any. */
    boolean work(RankedVideo.Walker walker, Runnable onScan, Consumer<Window> onFilled) {
        List<FilteredBoard> waiting = boards.stream()
                .filter(board -> board.isFilledBy(null) && board.leaders.isShortOf(board.leaders.depth()))
                .toList();
        if (waiting.isEmpty() && fills.isEmpty()) {
            return false;
        }
        Map<IndexRange, Fill> started = new LinkedHashMap<>();
        int seeds = 0;
        for (int i = 0; i < waiting.size() && seeds < SEEDS_PER_SLICE; i++) {
            FilteredBoard board = waiting.get(i);
            seeds += seed(board, walker, onFilled) ? 1 : 0;
            if (board.leaders.isShortOf(board.leaders.depth()) && !fills.containsKey(board.range())) {
                started.computeIfAbsent(board.range(), Fill::new);
            }
        }
        start(started, onScan);
        start(joinLongScans(), onScan);
        return scan(walker, onFilled) || seeds > 0;
    }

    /** When many new lists come at once, their scans give way to one pass. Returns that pass for each of their ranges. */
    private Map<IndexRange, Fill> joinLongScans() {
        Fill pass = new Fill(new IndexRange.EveryVideo());
        List<Fill> begun =
                fills.values().stream().filter(fill -> fill.work() > 0).toList();
        Map<IndexRange, Fill> joined = new LinkedHashMap<>();
        if (begun.size() >= SCANS_PER_PASS && !fills.containsKey(pass.range)) {
            for (Fill fill : begun) {
                fill.boards.stream().filter(board -> board.isFilledBy(fill)).forEach(FilteredBoard::abandonFill);
                fills.remove(fill.range);
                joined.put(fill.range, pass);
            }
        }
        return joined;
    }

    private void start(Map<IndexRange, Fill> byRangeOfBoard, Runnable onScan) {
        if (!byRangeOfBoard.isEmpty()) {
            boards.forEach(board -> takeAlong(board, byRangeOfBoard));
            byRangeOfBoard.values().stream().distinct().forEach(fill -> {
                fills.put(fill.range, fill);
                onScan.run();
            });
        }
    }

    /** A channel has too few videos among the leaders, and is quick to scan. */
    private boolean seed(FilteredBoard board, RankedVideo.Walker walker, Consumer<Window> onFilled) {
        if (!board.wanted.key().filter().channel().isEmpty()) {
            return false;
        }
        Seed seed = new Seed(board.countries.stream()
                .mapToObj(country -> unfiltered.apply(Boards.listOf(country, board.window())))
                .toList());
        if (!seed.improves(board.leaders)) {
            return false;
        }
        board.startFrom(seed, walker, publications);
        if (!board.leaders.isShortOf((board.leaders.depth() + 1) / 2)) {
            onFilled.accept(board.window());
        }
        return true;
    }

    /** Lists that are only getting short come along too, to save them a scan of their own. */
    private void takeAlong(FilteredBoard board, Map<IndexRange, Fill> started) {
        int depth = board.leaders.depth();
        Fill fill = board.isFilledBy(null) && board.leaders.isShortOf(depth + depth / 4)
                ? started.get(board.range())
                : null;
        if (fill != null) {
            fill.boards.add(board);
            board.startFill(fill, emptyLeaders.apply(depth));
        }
    }

    /**
     * Slices go in turn to the oldest fill, so that each ends, and to the one that has used least, so that a small channel never
     * waits for a whole catalogue. In a crowd the long ones wait, since the next pass will do their work.
     */
    private Fill nextFill() {
        Fill least = Collections.min(fills.values(), Comparator.comparingLong(Fill::work));
        return oldestsTurn || (least.work() > 0 && fills.size() > SCANS_PER_PASS / 2)
                ? fills.values().iterator().next()
                : least;
    }

    /** Scans one slice, and says whether there was any. */
    private boolean scan(RankedVideo.Walker walker, Consumer<Window> onFilled) {
        if (fills.isEmpty()) {
            return false;
        }
        oldestsTurn = !oldestsTurn;
        for (long left = 1L + sliceVideos / FILL_SLICES_PER_SLICE; left > 0 && !fills.isEmpty(); ) {
            Fill fill = nextFill();
            left -= fill.scan(walker, publications, fill.work() > 0 ? left : 1 + left / FIRST_TURNS_PER_SLICE);
            if (fill.isDone()) {
                fills.remove(fill.range);
                for (FilteredBoard board : fill.boards) {
                    board.finishFill();
                    onFilled.accept(board.window());
                }
            }
        }
        return true;
    }
}
