package io.podium.counter.rank;

import io.podium.core.Window;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.Ceiling;
import io.podium.core.proto.CounterProto.ListChange;
import io.podium.core.proto.CounterProto.StoredBoard;
import io.podium.core.proto.DeltasProto.ListRequest;
import io.podium.counter.catalogue.IndexRange;
import io.podium.counter.model.Rules;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The filtered lists that one partition keeps. The merge says which; each then lives until the merge says so again, also
 * through a restart, since its definition and ceiling are stored and its leaders are on the {@link Roster}.
 */
public final class FilteredBoards {
    private static final byte BOARD = 'f';

    /** Scans go in shorter slices than steps, because somebody may be waiting for a list that is next in line. */
    private static final int FILL_SLICES_PER_SLICE = 8;

    private static final int SEEDS_PER_SLICE = 8;

    /** A scan's first turn is this much shorter, since all that it need show is whether its range is small. */
    private static final int FIRST_TURNS_PER_SLICE = 8;

    /** One pass over all videos costs about as much as this many scans of a category, which read their videos one by one. */
    private static final int SCANS_PER_PASS = 12;

    private final Rules rules;
    private final ByteStore store;
    private final VideoNumbers numbers;
    private final SparseCounts.Scratch scratch;
    private final Publications publications;
    private final BoardIndex index;
    private final IntFunction<Leaders> unfiltered;
    private final Long2ObjectLinkedOpenHashMap<FilteredBoard> boards = new Long2ObjectLinkedOpenHashMap<>();
    /** In the order of their starts. */
    private final Map<IndexRange, Fill> fills = new LinkedHashMap<>();

    private final LongSet unsaved = new LongOpenHashSet();
    private final List<LongSet> unreportedStops =
            Stream.<LongSet>generate(LongOpenHashSet::new).limit(Window.COUNT).toList();
    private long toMillis;
    private boolean oldestsTurn;

    FilteredBoards(
            Rules rules,
            ByteStore store,
            VideoNumbers numbers,
            SparseCounts.Scratch scratch,
            IntFunction<Leaders> unfiltered) {
        this.unfiltered = unfiltered;
        this.rules = rules;
        this.store = store;
        this.numbers = numbers;
        this.scratch = scratch;
        this.publications = new Publications(numbers);
        this.index = new BoardIndex(publications);
    }

    public BoardIndex index() {
        return index;
    }

    void restore() {
        try (ByteStore.Scan scan = store.scan(new byte[] {BOARD}, new byte[] {BOARD + 1})) {
            scan.forEachRemaining(item -> {
                StoredBoard stored = ByteStore.parse(StoredBoard.parser(), item.value());
                FilteredBoard board = add(WantedList.fromProto(stored.getList()));
                if (stored.getCeiling().getDeep()) {
                    board.leaders.deepen(board.wanted.length());
                }
                board.leaders.clear(Boards.entryOf(stored.getCeiling()));
            });
        }
        unsaved.clear();
    }

    /** Does what the merge asks. It asks again when an answer is slow, so nothing here is done twice. */
    public void obey(ListRequest request) {
        for (long id : request.getStopList()) {
            FilteredBoard board = boards.remove(id);
            if (board != null) {
                board.distrust();
                index.remove(board);
                unreportedStops.get(board.window().number()).add(id);
            }
        }
        request.getStartList().stream()
                .map(WantedList::fromProto)
                .filter(wanted -> !boards.containsKey(ListIds.of(wanted)))
                .forEach(wanted -> add(wanted).distrust());
        for (long id : request.getDeepenListsList()) {
            FilteredBoard board = boards.get(id);
            if (board != null) {
                board.leaders.deepen(board.wanted.length());
                unsaved.add(id);
            }
        }
    }

    private FilteredBoard add(WantedList wanted) {
        long id = ListIds.of(wanted);
        Leaders leaders = new Leaders(ListIds.depthOf(wanted, rules), numbers, scratch, () -> unsaved.add(id));
        FilteredBoard board = new FilteredBoard(wanted, leaders, toMillis);
        boards.put(id, board);
        index.add(board);
        unreportedStops.get(board.window().number()).remove(id);
        return board;
    }

    /** Takes the instant that the totals have come to. */
    public void ageTo(long newToMillis) {
        boolean sameMinute = newToMillis / LogTime.MINUTE == toMillis / LogTime.MINUTE;
        toMillis = newToMillis;
        if (!sameMinute) {
            boards.values().forEach(board -> board.ageTo(newToMillis, publications));
        }
    }

    void distrust() {
        boards.values().forEach(FilteredBoard::distrust);
    }

    /**
     * Does one slice of finding leaders for the lists that are short, and says whether there was any.
     *
     * @param onScan is told of each scan that starts
     * @param onFilled is told of a window in which a list has got new leaders
     */
    public boolean fill(RankedVideo.Walker walker, Runnable onScan, Consumer<Window> onFilled) {
        List<FilteredBoard> waiting = boards.values().stream()
                .filter(board -> board.isFilledBy(null) && board.leaders.isShortOf(board.leaders.depth()))
                .toList();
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
            boards.values().forEach(board -> takeAlong(board, byRangeOfBoard));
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
            board.startFill(fill, new Leaders(depth, numbers, scratch, () -> {}));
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
        for (long left = 1L + rules.sliceVideos() / FILL_SLICES_PER_SLICE; left > 0 && !fills.isEmpty(); ) {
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

    void report(Window window, boolean all, ReportParts report) {
        LongSet stops = unreportedStops.get(window.number());
        stops.forEach(id -> report.list(ListChange.newBuilder().setList(id).setStopped(true), new SparseCounts()));
        stops.clear();
        for (FilteredBoard board : boards.values()) {
            if (board.window() == window) {
                boolean whole = all || board.fresh;
                board.fresh = false;
                board.leaders.report(
                        whole,
                        changes -> report.list(
                                ListChange.newBuilder()
                                        .setList(board.id)
                                        .setWhole(whole)
                                        .setCeiling(ceilingOf(board)),
                                changes));
            }
        }
    }

    void save() {
        unsaved.forEach(id -> {
            FilteredBoard board = boards.get(id);
            byte[] key =
                    ByteBuffer.allocate(1 + Long.BYTES).put(BOARD).putLong(id).array();
            if (board == null) {
                store.delete(key);
            } else {
                store.put(
                        key,
                        StoredBoard.newBuilder()
                                .setList(board.wanted.toProto())
                                .setCeiling(ceilingOf(board))
                                .build()
                                .toByteArray());
            }
        });
        unsaved.clear();
    }

    private Ceiling.Builder ceilingOf(FilteredBoard board) {
        return Boards.ceilingOf(board.leaders, ListIds.depthOf(board.wanted, rules));
    }
}
