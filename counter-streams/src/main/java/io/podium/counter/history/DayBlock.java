package io.podium.counter.history;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.time.ZoneDays;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import it.unimi.dsi.fastutil.ints.Int2LongAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One month's days of the videos whose hashes share their top 12 bits, read a video at a time.
 *
 * <p>The shape serves two questions. A video's year is 12 reads of a few kilobytes. A month's chart is one pass over
 * consecutive keys, with a few dozen videos for each item that the store hands over.
 *
 * <p>The value is a byte that says whether another part follows, and then for each video, in no order, its id and its
 * cells, each after its length. A cell is the step from the key of the one before, and then its views in zigzag form;
 * every number is a varint. A key is {@code (2 * day of the month + 1 if from a rollup) * 677 + country}.
 */
public final class DayBlock {
    public static final int COUNT = 4096;
    static final int PER_SHARD = COUNT / Shards.COUNT;
    static final int KEY_SPACE = 2 * 31 * Country.NUMBERS;

    private static final byte KIND = 'w';

    /** One more video adds at most 140 KiB. */
    private static final int PART_BYTES = 96 << 10;

    /** Told the views of one day and country, where country 0 is the unknown one. */
    public interface DayVisitor {
        void visit(int day, boolean rollup, int country, long views);
    }

    private final byte[] bytes;
    private final int firstDay;
    private final int parts;

    private int position;
    private int entryStart;
    private int idStart;
    private int idEnd;
    private int cellsStart;
    private int entryEnd = 1;

    private DayBlock(byte[] bytes, int firstDay, int parts) {
        this.bytes = bytes;
        this.firstDay = firstDay;
        this.parts = parts;
    }

    public static int numberOf(long videoHash) {
        return (int) (videoHash >>> 52);
    }

    static int cellKey(int dayOfMonth, boolean rollup, int country) {
        return (2 * dayOfMonth + (rollup ? 1 : 0)) * Country.NUMBERS + country;
    }

    static DayBlock read(ByteReader store, int month, int number) {
        byte[] part = store.get(key(month, number, 0));
        byte[] whole = part == null ? new byte[1] : part;
        int parts = part == null ? 0 : 1;
        while (part != null && part[0] != 0 && (part = store.get(key(month, number, parts++))) != null) {
            whole = ByteBuffer.allocate(whole.length + part.length - 1)
                    .put(whole)
                    .put(part, 1, part.length - 1)
                    .array();
        }
        return new DayBlock(whole, ZoneDays.firstDayOf(month), parts);
    }

    /** Visits one month's blocks of one shard, or parts of them. */
    public static void forEachOfShard(ByteReader store, int month, int shard, Consumer<DayBlock> visitor) {
        store.forEach(
                key(month, shard * PER_SHARD, 0),
                key(month, (shard + 1) * PER_SHARD, 0),
                item -> visitor.accept(of(item)));
    }

    /** A part as the store holds it. */
    public static DayBlock of(ByteStore.Item part) {
        return new DayBlock(
                part.value(), ZoneDays.firstDayOf(ByteBuffer.wrap(part.key()).getChar(1)), 1);
    }

    /** The least key of a month. */
    public static byte[] before(int month) {
        return key(month, 0, 0);
    }

    private static byte[] key(int month, int number, int part) {
        return ByteBuffer.allocate(7)
                .put(KIND)
                .putChar((char) month)
                .putChar((char) number)
                .putChar((char) part)
                .array();
    }

    /** Moves to the next video, and says whether there is one. */
    public boolean next() {
        if (entryEnd == bytes.length) {
            return false;
        }
        position = entryStart = entryEnd;
        int idLength = (int) varint();
        idStart = position;
        position = idEnd = idStart + idLength;
        int cellsLength = (int) varint();
        cellsStart = position;
        entryEnd = cellsStart + cellsLength;
        return true;
    }

    /** Moves to this video, and says whether the block has it. */
    boolean find(VideoId video) {
        entryEnd = 1;
        while (next()) {
            if (video.isSpelledBy(bytes, idStart, idEnd)) {
                return true;
            }
        }
        return false;
    }

    public VideoId video() {
        return VideoId.stored(bytes, idStart, idEnd);
    }

    /** The video's index in a tally. */
    public int indexIn(Tally tally) {
        return tally.indexOf(bytes, idStart, idEnd, VideoId.hashOf(bytes, idStart, idEnd));
    }

    /** Visits the video's cells, in the order of their days. */
    public void forEachCell(DayVisitor visitor) {
        position = cellsStart;
        for (int key = 0; position < entryEnd; ) {
            key += (int) varint();
            int slot = key / Country.NUMBERS;
            visitor.visit(
                    firstDay + slot / 2,
                    slot % 2 == 1,
                    key % Country.NUMBERS,
                    CodedInputStream.decodeZigZag64(varint()));
        }
    }

    /** The video's views in a span. It is {@link #forEachCell} without the calls, since a year's chart reads every cell. */
    public long sum(DaySpan span) {
        long fromKey = 2L * Country.NUMBERS * (span.firstDay() - firstDay);
        long endKey = 2L * Country.NUMBERS * (span.endDay() - firstDay);
        boolean world = span.hasCountry(0);
        long sum = 0;
        position = cellsStart;
        for (int key = 0; position < entryEnd && key < endKey; ) {
            key += (int) varint();
            long views = CodedInputStream.decodeZigZag64(varint());
            sum += key >= fromKey && key < endKey && (world || span.hasCountry(key % Country.NUMBERS)) ? views : 0;
        }
        return sum;
    }

    private long varint() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = bytes[position++];
            number |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return number;
            }
        }
    }

    /** Writes a block again, with some of its videos changed. Videos that are not named stay as they are. */
    static final class Rewrite {
        private final ByteStore store;
        private final int month;
        private final int number;

        /** What to add, by cell key; null to remove the video. */
        private final Map<VideoId, @Nullable Int2LongAVLTreeMap> changes = new LinkedHashMap<>();

        private final FastByteArrayOutputStream part = new FastByteArrayOutputStream();
        private final FastByteArrayOutputStream cells = new FastByteArrayOutputStream();
        private int written;

        Rewrite(ByteStore store, int month, int number) {
            this.store = store;
            this.month = month;
            this.number = number;
        }

        int number() {
            return number;
        }

        void add(VideoId video, Cells amounts) {
            Int2LongAVLTreeMap sorted = new Int2LongAVLTreeMap();
            for (int i = 0; i < amounts.size(); i++) {
                sorted.put(amounts.key(i), amounts.amount(i));
            }
            changes.put(video, sorted);
        }

        void remove(VideoId video) {
            changes.put(video, null);
        }

        void finish() {
            DayBlock old = read(store, month, number);
            while (old.next()) {
                VideoId video = old.video();
                if (changes.containsKey(video)) {
                    Int2LongAVLTreeMap sums = changes.remove(video);
                    if (sums != null) {
                        old.forEachCell((day, rollup, country, views) ->
                                sums.addTo(cellKey(day - old.firstDay, rollup, country), views));
                    }
                    write(video, sums);
                } else {
                    makeRoom();
                    part.write(old.bytes, old.entryStart, old.entryEnd - old.entryStart);
                }
            }
            changes.forEach(this::write);
            if (part.length > 0) {
                putPart(false);
            }
            IntStream.range(written, old.parts).forEach(unused -> store.delete(key(month, number, unused)));
        }

        private void write(VideoId video, @Nullable Int2LongAVLTreeMap sums) {
            if (sums == null) {
                return;
            }
            cells.reset();
            int previous = 0;
            for (Int2LongMap.Entry cell : sums.int2LongEntrySet()) {
                if (cell.getLongValue() != 0) {
                    write(cell.getIntKey() - previous, cells);
                    write(CodedOutputStream.encodeZigZag64(cell.getLongValue()), cells);
                    previous = cell.getIntKey();
                }
            }
            if (cells.length > 0) {
                makeRoom();
                write(video.length(), part);
                part.write(video.toByteString().toByteArray(), 0, video.length());
                write(cells.length, part);
                part.write(cells.array, 0, cells.length);
            }
        }

        private void makeRoom() {
            if (part.length >= PART_BYTES) {
                putPart(true);
            }
        }

        private void putPart(boolean more) {
            store.put(
                    key(month, number, written++),
                    ByteBuffer.allocate(1 + part.length)
                            .put((byte) (more ? 1 : 0))
                            .put(part.array, 0, part.length)
                            .array());
            part.reset();
        }

        private static void write(long number, FastByteArrayOutputStream out) {
            long rest = number;
            for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
                out.write((byte) (rest | 0x80));
            }
            out.write((byte) rest);
        }
    }
}
