package io.podium.counter.rank;

import io.podium.core.Window;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.Ceiling;
import io.podium.core.proto.CounterProto.ListChange;
import io.podium.core.proto.CounterProto.StoredBoard;
import io.podium.core.proto.DeltasProto.ListRequest;
import io.podium.counter.model.Rules;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The filtered lists that one partition keeps. The merge says which; each then lives until the merge says so again, also
 * through a restart, since its definition and ceiling are stored and its leaders are on the {@link Roster}.
 */
public final class FilteredBoards {
    private static final byte BOARD = 'f';

    private final Rules rules;
    private final ByteStore store;
    private final VideoNumbers numbers;
    private final SparseCounts.Scratch scratch;
    private final Publications publications;
    private final BoardIndex index;

    private final Long2ObjectLinkedOpenHashMap<FilteredBoard> boards = new Long2ObjectLinkedOpenHashMap<>();
    private final FillScheduler fills;

    private final LongSet unsaved = new LongOpenHashSet();
    private final List<LongSet> unreportedStops =
            Stream.<LongSet>generate(LongOpenHashSet::new).limit(Window.COUNT).toList();
    private long toMillis;

    FilteredBoards(
            Rules rules,
            ByteStore store,
            VideoNumbers numbers,
            SparseCounts.Scratch scratch,
            IntFunction<Leaders> unfiltered) {

        this.rules = rules;
        this.store = store;
        this.numbers = numbers;
        this.scratch = scratch;
        this.publications = new Publications(numbers);
        this.index = new BoardIndex(publications);
        this.fills = new FillScheduler(
                boards.values(),
                unfiltered,
                depth -> new Leaders(depth, numbers, scratch, () -> {}),
                publications,
                rules.sliceVideos());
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
        return fills.work(walker, onScan, onFilled);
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
