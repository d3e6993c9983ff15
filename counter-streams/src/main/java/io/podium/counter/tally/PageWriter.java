package io.podium.counter.tally;

import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.proto.DeltasProto.Page;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import java.util.function.ObjIntConsumer;

/** Packs videos into {@link Page}s, never mixing groups, and hands each page over with its group. Sums of 0 are left out. */
public final class PageWriter {

    /** A page ends once it may have reached this size. One more video's countries add at most 9 KiB. */
    private static final int PAGE_BYTES = 128 << 10;

    private static final int MAX_CELL_BYTES = 12;
    private static final int MAX_VIDEO_OVERHEAD_BYTES = 4;

    private final long timeMillis;
    private final ObjIntConsumer<Page> sink;
    private final Int2ObjectMap<OpenPage> open = new Int2ObjectOpenHashMap<>();

    public PageWriter(long timeMillis, ObjIntConsumer<Page> sink) {
        this.timeMillis = timeMillis;
        this.sink = sink;
    }

    /** Packs a whole tally. A video's group follows from its hash. */
    public static void pack(
            Tally tally, Cells scratch, long timeMillis, LongToIntFunction groupOf, ObjIntConsumer<Page> sink) {
        PageWriter writer = new PageWriter(timeMillis, sink);
        tally.forEach(scratch, (video, sums) -> writer.add(groupOf.applyAsInt(tally.hash(video)), tally, video, sums));
        writer.finish();
    }

    public void add(int group, Tally tally, int videoIndex, Cells sums) {
        OpenPage page = open.computeIfAbsent(group, unused -> new OpenPage());
        page.add(tally, videoIndex, sums);
        if (page.maxBytes >= PAGE_BYTES) {
            sink.accept(page.build(timeMillis), group);
            open.remove(group);
        }
    }

    public void finish() {
        for (Int2ObjectMap.Entry<OpenPage> page : open.int2ObjectEntrySet()) {
            if (page.getValue().maxBytes > 0) {
                sink.accept(page.getValue().build(timeMillis), page.getIntKey());
            }
        }
        open.clear();
    }

    private static final class OpenPage {

        private final Page.Builder page = Page.newBuilder();
        private byte[] ids = {};
        private int idBytes;
        private int maxBytes;

        void add(Tally tally, int videoIndex, Cells sums) {
            int cells = 0;
            for (int i = 0; i < sums.size(); i++) {
                long sum = sums.amount(i);
                if (sum != 0) {
                    page.addCountries(sums.key(i)).addViews(sum);
                    cells++;
                }
            }
            if (cells == 0) {
                return;
            }
            int length = tally.idLength(videoIndex);
            if (idBytes + length > ids.length) {
                ids = Arrays.copyOf(ids, 2 * (idBytes + length));
            }
            tally.copyId(videoIndex, ids, idBytes);
            idBytes += length;
            page.addIdLengths(length).addCells(cells);
            maxBytes += length + MAX_VIDEO_OVERHEAD_BYTES + cells * MAX_CELL_BYTES;
        }

        Page build(long timeMillis) {
            return page.setTimeMillis(timeMillis)
                    .setIds(UnsafeByteOperations.unsafeWrap(ids, 0, idBytes))
                    .build();
        }
    }
}
