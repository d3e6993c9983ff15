package io.podium.counter.tally;

import com.google.protobuf.ByteString;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.DeltasProto.Page;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Reads {@link Page}s. */
public final class Pages {
    /** No record that the counter packs is larger. One over Kafka's limit would fail on every retry. */
    public static final int MAX_RECORD_BYTES = 256 << 10;

    /** Told one country's views. */
    public interface CellVisitor {
        void visit(int country, long views);
    }

    private Pages() {}

    /** Adds {@code sign} times each count, under the key {@code keyBase + country}. */
    public static void addTo(Tally tally, Page page, int keyBase, int sign) {
        addTo(tally, page, keyBase, sign, video -> true);
    }

    /** The same for only some videos, chosen by their index in the tally. */
    public static void addTo(Tally tally, Page page, int keyBase, int sign, IntPredicate chosen) {
        byte[] ids = page.getIds().toByteArray();
        int idOffset = 0;
        int cell = 0;
        for (int i = 0; i < page.getIdLengthsCount(); i++) {
            int idEnd = idOffset + page.getIdLengths(i);
            int video = tally.indexOf(ids, idOffset, idEnd, VideoId.hashOf(ids, idOffset, idEnd));
            int cellEnd = cell + page.getCells(i);
            for (cell = chosen.test(video) ? cell : cellEnd; cell < cellEnd; cell++) {
                tally.add(video, keyBase + page.getCountries(cell), sign * page.getViews(cell));
            }
            idOffset = idEnd;
        }
    }

    /** The page with one video's counts in the chosen countries set to 0; empty if it has none. */
    public static Optional<Page> zero(Page page, VideoId video, IntPredicate countries, CellVisitor removed) {
        ByteString id = video.toByteString();
        int idOffset = 0;
        int cell = 0;
        for (int i = 0; i < page.getIdLengthsCount(); i++) {
            int idEnd = idOffset + page.getIdLengths(i);
            if (page.getIds().substring(idOffset, idEnd).equals(id)) {
                Page.Builder zeroed = page.toBuilder();
                for (int cellEnd = cell + page.getCells(i); cell < cellEnd; cell++) {
                    if (countries.test(page.getCountries(cell))) {
                        removed.visit(page.getCountries(cell), page.getViews(cell));
                        zeroed.setViews(cell, 0);
                    }
                }
                return Optional.of(zeroed.build());
            }
            idOffset = idEnd;
            cell += page.getCells(i);
        }
        return Optional.empty();
    }

    /** Whether the columns of a page from outside fit together, so that {@link #addTo} cannot fail on it. */
    public static boolean isWellFormed(Page page, long leastViews) {
        if (page.getCellsCount() != page.getIdLengthsCount() || page.getCountriesCount() != page.getViewsCount()) {
            return false;
        }
        long idBytes = 0;
        long cells = 0;
        for (int i = 0; i < page.getIdLengthsCount(); i++) {
            int length = page.getIdLengths(i);
            if (length < 1 || length > 4 * VideoId.MAX_CHARACTERS || page.getCells(i) < 1) {
                return false;
            }
            idBytes += length;
            cells += page.getCells(i);
        }
        for (int i = 0; i < page.getCountriesCount(); i++) {
            int country = page.getCountries(i);
            if (country < 0 || country >= Country.NUMBERS || page.getViews(i) < leastViews) {
                return false;
            }
        }
        return idBytes == page.getIds().size() && cells == page.getViewsCount();
    }
}
