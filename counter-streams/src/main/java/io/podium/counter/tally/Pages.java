package io.podium.counter.tally;

import com.google.protobuf.ByteString;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.DeltasProto.Page;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntFunction;

/** Packs a {@link Tally} by country into {@link Page}s, and adds pages to a tally. */
public final class Pages {
    /** No record that the counter packs is larger. One over Kafka's limit would fail on every retry. */
    public static final int MAX_RECORD_BYTES = 256 << 10;

    /** A page ends once it may have reached this size. One more video adds at most 9 KiB. */
    private static final int PAGE_BYTES = 128 << 10;

    private static final int MAX_CELL_BYTES = 12;
    private static final int MAX_VIDEO_OVERHEAD_BYTES = 4;

    /** Told one country's views. */
    public interface CellVisitor {
        void visit(int country, long views);
    }

    private Pages() {}

    /** Packs the videos into pages, never mixing groups, and hands each page over with its group. */
    public static void pack(
            Tally byCountry,
            Cells scratch,
            long timeMillis,
            ToIntFunction<VideoId> groupOf,
            ObjIntConsumer<Page> sink) {
        Int2ObjectMap<OpenPage> open = new Int2ObjectOpenHashMap<>();
        byCountry.forEach(scratch, (video, cells) -> {
            int group = groupOf.applyAsInt(video);
            OpenPage page = open.computeIfAbsent(group, unused -> new OpenPage());
            page.add(video, cells);
            if (page.maxBytes >= PAGE_BYTES) {
                sink.accept(page.finish(timeMillis), group);
                open.remove(group);
            }
        });
        open.int2ObjectEntrySet().forEach(page -> sink.accept(page.getValue().finish(timeMillis), page.getIntKey()));
    }

    /** Adds {@code sign} times each count, under the key {@code keyBase + country}. */
    public static void addTo(Tally tally, Page page, int keyBase, int sign) {
        byte[] ids = page.getIds().toByteArray();
        int idOffset = 0;
        int cell = 0;
        for (int i = 0; i < page.getIdLengthsCount(); i++) {
            int idEnd = idOffset + page.getIdLengths(i);
            int video = tally.indexOf(VideoId.stored(ids, idOffset, idEnd));
            for (int cellEnd = cell + page.getCells(i); cell < cellEnd; cell++) {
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
    public static boolean isWellFormed(Page page) {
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
            if (country < 0 || country >= Country.NUMBERS || page.getViews(i) < 1) {
                return false;
            }
        }
        return idBytes == page.getIds().size() && cells == page.getViewsCount();
    }

    private static final class OpenPage {
        private final Page.Builder page = Page.newBuilder();
        private byte[] ids = {};
        private int idBytes;
        private int maxBytes;

        void add(VideoId video, Cells cells) {
            if (idBytes + video.length() > ids.length) {
                ids = Arrays.copyOf(ids, 2 * (idBytes + video.length()));
            }
            video.copyTo(ids, idBytes);
            idBytes += video.length();
            page.addIdLengths(video.length()).addCells(cells.size());
            for (int i = 0; i < cells.size(); i++) {
                page.addCountries(cells.key(i)).addViews(cells.amountOf(cells.key(i)));
            }
            maxBytes += video.length() + MAX_VIDEO_OVERHEAD_BYTES + cells.size() * MAX_CELL_BYTES;
        }

        Page finish(long timeMillis) {
            return page.setTimeMillis(timeMillis)
                    .setIds(ByteString.copyFrom(ids, 0, idBytes))
                    .build();
        }
    }
}
