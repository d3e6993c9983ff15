package io.podium.counter.rank;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.counter.catalogue.Facets;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a change in a video's counts to the filtered lists that it may concern. A list is filed under its rarest label, and
 * there under each country and window that it sums. So a video costs one lookup for each of its labels, however many lists
 * there are, and nothing at all while there are none.
 *
 * <p>It handles one video at a time: {@link #select}, then {@link #update} for each count, then {@link #finish}.
 */
public final class BoardIndex {
    /** One label's lists. */
    private static final class Filed {
        final List<FilteredBoard> ofTheWorld = new ArrayList<>(1);

        /** The others, by {@link Boards#listOf country and window}. */
        final Int2ObjectOpenHashMap<List<FilteredBoard>> byPlace = new Int2ObjectOpenHashMap<>(2);
    }

    private final Publications publications;
    private final Long2ObjectOpenHashMap<Filed> byLabel = new Long2ObjectOpenHashMap<>(16, Hash.VERY_FAST_LOAD_FACTOR);

    // Most of a video's changes are a country's, and most of its labels have lists only for the world.
    private final List<Filed> selected = new ArrayList<>();
    private final List<Filed> selectedForCountries = new ArrayList<>();
    private final List<FilteredBoard> touchedRegions = new ArrayList<>();
    // The video's change in the world's count, by window.
    private final long[] worldBefore = new long[Window.COUNT];
    private final long[] worldAfter = new long[Window.COUNT];
    private Facets facets = Facets.NONE;

    BoardIndex(Publications publications) {
        this.publications = publications;
    }

    void add(FilteredBoard board) {
        Filed filed = byLabel.computeIfAbsent(board.filter.rarestLabel(), unused -> new Filed());
        if (isOfTheWorld(board)) {
            filed.ofTheWorld.add(board);
        }
        placesOf(board)
                .forEach(place -> filed.byPlace
                        .computeIfAbsent(place, unused -> new ArrayList<>(1))
                        .add(board));
    }

    void remove(FilteredBoard board) {
        Filed filed = byLabel.get(board.filter.rarestLabel());
        filed.ofTheWorld.remove(board);
        placesOf(board).forEach(place -> {
            if (filed.byPlace.get(place).remove(board)
                    && filed.byPlace.get(place).isEmpty()) {
                filed.byPlace.remove(place);
            }
        });
        if (filed.byPlace.isEmpty() && filed.ofTheWorld.isEmpty()) {
            byLabel.remove(board.filter.rarestLabel());
        }
    }

    private static boolean isOfTheWorld(FilteredBoard board) {
        return board.countries.get(Country.WORLD.number());
    }

    private static IntStream placesOf(FilteredBoard board) {
        return isOfTheWorld(board)
                ? IntStream.empty()
                : board.countries.stream().map(country -> Boards.listOf(country, board.window()));
    }

    /** Begins with a video that has these facets, and says whether any list may care. If none does, nothing need follow. */
    public boolean select(Facets videoFacets) {
        if (byLabel.isEmpty()) {
            return false;
        }
        facets = videoFacets;
        selected.clear();
        selectedForCountries.clear();
        selectLabel(Facets.NO_LABEL);
        for (int i = 0; i < facets.labelCount(); i++) {
            selectLabel(facets.label(i));
        }
        return !selected.isEmpty();
    }

    private void selectLabel(long label) {
        Filed filed = byLabel.get(label);
        if (filed != null) {
            selected.add(filed);
            if (!filed.byPlace.isEmpty()) {
                selectedForCountries.add(filed);
            }
        }
    }

    /** Takes a change in the video's count in one {@link Boards#listOf country and window}. */
    public void update(int place, VideoId video, long before, long after) {
        if (place < Window.COUNT) {
            worldBefore[place] = before;
            worldAfter[place] = after;
            return;
        }
        for (int i = 0; i < selectedForCountries.size(); i++) {
            List<FilteredBoard> boards = selectedForCountries.get(i).byPlace.get(place);
            for (int j = 0; boards != null && j < boards.size(); j++) {
                FilteredBoard board = boards.get(j);
                if (board.ignores(Math.max(before, after)) || !board.keeps(facets)) {
                    continue;
                }
                if (board.isOfRegion()) {
                    board.gathered += after - before;
                    touchedRegions.add(board);
                } else {
                    board.update(video, facets, before, after, publications);
                }
            }
        }
    }

    /**
     * Tells the world's lists, and the regions', which need the sum of their countries' counts.
     *
     * @param now the video with all of its changes; null if it has left the lists
     */
    public void finish(VideoId video, @Nullable RankedVideo now) {
        for (int i = 0; i < selected.size(); i++) {
            List<FilteredBoard> boards = selected.get(i).ofTheWorld;
            for (int j = 0; j < boards.size(); j++) {
                FilteredBoard board = boards.get(j);
                long before = worldBefore[board.window().number()];
                long after = worldAfter[board.window().number()];
                if (before != after && !board.ignores(Math.max(before, after)) && board.keeps(facets)) {
                    board.update(video, facets, before, after, publications);
                }
            }
        }
        Arrays.fill(worldBefore, 0);
        Arrays.fill(worldAfter, 0);
        for (int i = 0; i < touchedRegions.size(); i++) {
            FilteredBoard board = touchedRegions.get(i);
            if (board.gathered != 0) {
                long after = now == null ? 0 : now.views(board.countries, board.window());
                board.update(video, facets, after - board.gathered, after, publications);
                board.gathered = 0;
            }
        }
        touchedRegions.clear();
    }
}
