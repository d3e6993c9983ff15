package io.podium.counter.tally;

import com.google.protobuf.ByteString;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.DeltasProto.Page;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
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

    /** Chooses videos by the bytes of their ids. */
    public interface IdTest {
        boolean test(byte[] ids, int from, int to);
    }

    /** Visits every count of the chosen videos. */
    public static void forEach(Page page, IdTest videos, CellVisitor visitor) {
        byte[] ids = page.getIds().toByteArray();
        for (int i = 0, id = 0, cell = 0;
                i < page.getIdLengthsCount();
                id += page.getIdLengths(i), cell += page.getCells(i++)) {
            if (videos.test(ids, id, id + page.getIdLengths(i))) {
                for (int own = cell; own < cell + page.getCells(i); own++) {
                    visitor.visit(page.getCountries(own), page.getViews(own));
                }
            }
        }
    }

    /** The page without the chosen videos' counts in the chosen countries; empty if it has no such count. */
    public static Optional<Page> without(Page page, IdTest videos, IntPredicate countries) {
        boolean[] found = {false};
        forEach(page, videos, (country, views) -> found[0] |= countries.test(country));
        if (!found[0]) {
            return Optional.empty();
        }
        byte[] ids = page.getIds().toByteArray();
        FastByteArrayOutputStream keptIds = new FastByteArrayOutputStream(ids.length);
        Page.Builder kept =
                Page.newBuilder().setTimeMillis(page.getTimeMillis()).setRollup(page.getRollup());
        for (int i = 0, id = 0, cell = 0;
                i < page.getIdLengthsCount();
                id += page.getIdLengths(i), cell += page.getCells(i++)) {
            boolean chosen = videos.test(ids, id, id + page.getIdLengths(i));
            int before = kept.getViewsCount();
            for (int own = cell; own < cell + page.getCells(i); own++) {
                if (!chosen || !countries.test(page.getCountries(own))) {
                    kept.addCountries(page.getCountries(own)).addViews(page.getViews(own));
                }
            }
            if (kept.getViewsCount() > before) {
                kept.addIdLengths(page.getIdLengths(i)).addCells(kept.getViewsCount() - before);
                keptIds.write(ids, id, page.getIdLengths(i));
            }
        }
        return Optional.of(kept.setIds(ByteString.copyFrom(keptIds.array, 0, keptIds.length))
                .build());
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
