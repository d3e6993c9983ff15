package io.podium.counter.rank;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * One scan of a range of the index, which finds new leaders for every filtered list that was short when it began and whose
 * videos lie in that range. It runs a slice at a time between steps, so the lists also tell it of changes to the videos
 * that it has passed.
 */
final class Fill {
    /** Reading a video costs about as much as testing it for this many lists. */
    private static final int BOARDS_PER_READ = 256;

    private static final BitSet WORLD = ListIds.countriesOf(Country.WORLD, ListFilter.NONE);

    final IndexRange range;
    final List<FilteredBoard> boards = new ArrayList<>();

    /** The scan has passed every key below this. */
    private byte[] cursor;

    private long work;
    private boolean done;

    Fill(IndexRange range) {
        this.range = range;
        this.cursor = range.from();
    }

    /** For a video that is in the range. */
    boolean hasPassed(VideoId video, Facets facets) {
        return Arrays.compareUnsigned(range.keyOf(video, facets), cursor) < 0;
    }

    /** Goes on for about as long as reading {@code videos} videos takes, and returns how much of that it used. */
    long scan(RankedVideo.Walker walker, Publications publications, long videos) {
        boards.removeIf(board -> !board.isFilledBy(this));
        int costOfOne = 1 + boards.size() / BOARDS_PER_READ;
        long before = work++;
        byte[] next = boards.isEmpty()
                ? null
                : walker.walk(range, cursor, (int) (1 + videos / costOfOne), (video, ranked) -> {
                    work += costOfOne;
                    boolean viewed = ranked.views(WORLD, Window.ALL) > 0;
                    for (int i = 0; viewed && i < boards.size(); i++) {
                        boards.get(i).offer(video, ranked, publications);
                    }
                });
        done = next == null;
        if (next != null) {
            cursor = next;
            work = before + videos;
        }
        return work - before;
    }

    boolean isDone() {
        return done;
    }

    /** How much it has used so far. */
    long work() {
        return work;
    }
}
