package io.podium.counter.ledger;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.counter.rank.Boards;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.Shelf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each video's rolling count per country and window. Every change passes through here, so the heaps hear of all. */
final class Totals {
    private static final int WORLD = Country.WORLD.number();

    /** Told a video's count in one list. */
    private interface CountVisitor {
        void visit(int list, long views);
    }

    private final Shelf shelf;
    private final Boards boards;
    private final Cells scratch = new Cells(Changes.KEY_SPACE);
    private final Cells changeByList = new Cells(Boards.LISTS);
    /** For the video in hand, one more than each country's place in its record; else 0. */
    private final int[] placeOfCountry = new int[Country.NUMBERS];

    /** While a refill runs, its scan has passed every key below this. */
    private byte @Nullable [] refillCursor;

    Totals(Shelf shelf, Boards boards) {
        this.shelf = shelf;
        this.boards = boards;
        for (VideoId video : boards.restore()) {
            forEachCount(shelf.get(TotalsKeys.of(video)), (list, views) -> boards.update(list, video, 0, views));
        }
    }

    void apply(Changes changes) {
        changes.tally().forEach(scratch, this::apply);
    }

    private void apply(VideoId video, Cells cells) {
        spreadOverLists(cells);
        byte[] key = TotalsKeys.of(video);
        boolean scanned = refillCursor != null && Arrays.compareUnsigned(key, refillCursor) < 0;
        VideoTotals.Builder totals = Shelf.parse(VideoTotals.parser(), shelf.get(key)).toBuilder();
        for (int i = 0; i < totals.getCountriesCount(); i++) {
            placeOfCountry[totals.getCountries(i)] = i + 1;
        }
        for (int i = 0; i < changeByList.size(); i++) {
            int list = changeByList.key(i);
            int index = Window.COUNT * placeOf(list / Window.COUNT, totals) + list % Window.COUNT;
            long before = totals.getViews(index);
            long after = before + changeByList.amountOf(list);
            totals.setViews(index, after);
            boards.update(list, video, before, after);
            if (scanned) {
                boards.updateRefill(list, video, before, after);
            }
        }
        for (int i = 0; i < totals.getCountriesCount(); i++) {
            placeOfCountry[totals.getCountries(i)] = 0;
        }
        shelf.put(key, totals.build().toByteArray());
    }

    private void spreadOverLists(Cells cells) {
        changeByList.clear();
        for (int i = 0; i < cells.size(); i++) {
            int key = cells.key(i);
            int country = Changes.countryOf(key);
            for (int windows = Changes.windowsOf(key); windows != 0; windows &= windows - 1) {
                int window = Integer.numberOfTrailingZeros(windows);
                changeByList.add(WORLD * Window.COUNT + window, cells.amountOf(key));
                if (country != WORLD) {
                    changeByList.add(country * Window.COUNT + window, cells.amountOf(key));
                }
            }
        }
    }

    private int placeOf(int country, VideoTotals.Builder totals) {
        if (placeOfCountry[country] == 0) {
            placeOfCountry[country] = totals.addCountries(country).getCountriesCount();
            for (int window = 0; window < Window.COUNT; window++) {
                totals.addViews(0);
            }
        }
        return placeOfCountry[country] - 1;
    }

    boolean isRefilling() {
        return refillCursor != null;
    }

    /** Starts a refill if a heap needs one and none is running, and says whether it did. */
    boolean startRefill() {
        if (refillCursor != null || !boards.startRefill()) {
            return false;
        }
        refillCursor = TotalsKeys.beforeVideos();
        return true;
    }

    /** Scans up to this many more videos for the refill that is running. */
    void refill(int videoLimit) {
        if (refillCursor == null) {
            return;
        }
        List<Shelf.Item> items = new ArrayList<>();
        try (Shelf.Scan scan = shelf.scan(refillCursor, TotalsKeys.afterVideos())) {
            while (items.size() < videoLimit && scan.hasNext()) {
                items.add(scan.next());
            }
        }
        for (Shelf.Item item : items) {
            VideoId video = TotalsKeys.video(item.key());
            forEachCount(item.value(), (list, views) -> boards.updateRefill(list, video, 0, views));
        }
        if (items.size() < videoLimit) {
            refillCursor = null;
            boards.finishRefill();
        } else {
            refillCursor = Shelf.after(items.get(items.size() - 1).key());
        }
    }

    private static void forEachCount(byte @Nullable [] value, CountVisitor visitor) {
        VideoTotals totals = Shelf.parse(VideoTotals.parser(), value);
        for (int i = 0; i < totals.getViewsCount(); i++) {
            if (totals.getViews(i) > 0) {
                visitor.visit(
                        totals.getCountries(i / Window.COUNT) * Window.COUNT + i % Window.COUNT, totals.getViews(i));
            }
        }
    }
}
