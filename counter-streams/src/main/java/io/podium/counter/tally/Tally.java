package io.podium.counter.tally;

import io.podium.core.VideoId;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Gathers amounts by video and by a small key, such as a country, so that each video is then handled once.
 *
 * <p>It is all primitive arrays, and adding to it makes no object. Adding looks up the video, and appends a cell to that
 * video's chain. Equal keys are summed only when the tally is read, in one dense {@link Cells}; that is cheaper than a
 * second hash lookup for every view.
 */
public final class Tally {

    private static final int END = -1;
    /** A partition's videos share the low bits of their hashes, and a shard's the high ones. */
    private static final int SLOT_SHIFT = 20;

    private static final int ORDER_SHIFT = 48;
    private static final int FIRST_VIDEOS = 8;
    private static final int LOOKAHEAD_VIDEOS = 64;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** Open addressing, at most half full. A slot holds a video's index plus 1. */
    private int[] slots = new int[2 * FIRST_VIDEOS];

    private long[] hashes = new long[FIRST_VIDEOS];
    private int[] lastCells = new int[FIRST_VIDEOS];
    private int[] idBounds = new int[FIRST_VIDEOS + 1];
    private byte[] ids = {};
    private int videoCount;

    /** For each cell, the video's previous cell in the high half, and the key in the low one. */
    private long[] links = new long[FIRST_VIDEOS];

    private long[] amounts = new long[FIRST_VIDEOS];
    private int cellCount;

    /** Told one video's sums. */
    public interface Visitor {
        void visit(int videoIndex, Cells sums);
    }

    /** The top 16 bits of a video's hash. Tallies are read, and totals stored, in this order. */
    public static int orderOf(long videoHash) {
        return (int) (videoHash >>> ORDER_SHIFT);
    }

    /** The handle with which to {@link #add} to this video. */
    public int indexOf(VideoId video) {
        makeRoom(video.length());
        int start = idBounds[videoCount];
        video.copyTo(ids, start);
        return indexOf(ids, start, start + video.length(), video.hash());
    }

    /** The same for the id that these bytes spell. */
    public int indexOf(byte[] source, int from, int to, long hash) {
        int slot = (int) (hash >>> SLOT_SHIFT) & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int index = slots[slot] - 1;
            if (hashes[index] == hash && spells(index, source, from, to)) {
                return index;
            }
        }
        makeRoom(to - from);
        int index = videoCount++;
        System.arraycopy(source, from, ids, idBounds[index], to - from);
        idBounds[index + 1] = idBounds[index] + to - from;
        hashes[index] = hash;
        lastCells[index] = END;
        slots[slot] = index + 1;
        if (videoCount == hashes.length) {
            grow();
        }
        return index;
    }

    /** Most ids are covered by two words, which cost a fraction of a general comparison. */
    private boolean spells(int index, byte[] source, int from, int to) {
        int start = idBounds[index];
        int end = idBounds[index + 1];
        if (to - from == end - start && to - from >= Long.BYTES && to - from <= 2 * Long.BYTES) {
            return (long) WORDS.get(ids, start) == (long) WORDS.get(source, from)
                    && (long) WORDS.get(ids, end - Long.BYTES) == (long) WORDS.get(source, to - Long.BYTES);
        }
        return Arrays.equals(ids, start, end, source, from, to);
    }

    private void makeRoom(int idLength) {
        if (idBounds[videoCount] + idLength > ids.length) {
            ids = Arrays.copyOf(ids, 2 * (idBounds[videoCount] + idLength));
        }
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, 2 * videoCount);
        lastCells = Arrays.copyOf(lastCells, hashes.length);
        idBounds = Arrays.copyOf(idBounds, hashes.length + 1);
        slots = new int[2 * hashes.length];
        for (int index = 0; index < videoCount; index++) {
            int slot = (int) (hashes[index] >>> SLOT_SHIFT) & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = index + 1;
        }
    }

    /** The key must not be negative. */
    public void add(int videoIndex, int key, long amount) {
        if (cellCount == links.length) {
            links = Arrays.copyOf(links, 2 * cellCount);
            amounts = Arrays.copyOf(amounts, links.length);
        }
        links[cellCount] = (long) lastCells[videoIndex] << 32 | key;
        amounts[cellCount] = amount;
        lastCells[videoIndex] = cellCount++;
    }

    /** One video's amounts under the chosen keys. It changes nothing, so any thread may call it once nobody adds any more. */
    public long sum(VideoId video, IntPredicate keys) {
        long sum = 0;
        for (int slot = (int) (video.hash() >>> SLOT_SHIFT) & (slots.length - 1);
                slots[slot] != 0;
                slot = (slot + 1) & (slots.length - 1)) {
            int index = slots[slot] - 1;
            if (hashes[index] == video.hash() && video.isSpelledBy(ids, idBounds[index], idBounds[index + 1])) {
                for (int cell = lastCells[index]; cell != END; cell = (int) (links[cell] >> 32)) {
                    sum += keys.test((int) links[cell]) ? amounts[cell] : 0;
                }
            }
        }
        return sum;
    }

    public int videoCount() {
        return videoCount;
    }

    /** How many times {@link #add} was called. */
    public int cellCount() {
        return cellCount;
    }

    public long hash(int videoIndex) {
        return hashes[videoIndex];
    }

    public VideoId video(int videoIndex) {
        return VideoId.stored(ids, idBounds[videoIndex], idBounds[videoIndex + 1], hashes[videoIndex]);
    }

    int idLength(int videoIndex) {
        return idBounds[videoIndex + 1] - idBounds[videoIndex];
    }

    void copyId(int videoIndex, byte[] target, int offset) {
        System.arraycopy(ids, idBounds[videoIndex], target, offset, idLength(videoIndex));
    }

    /** Visits each video once, by {@link #orderOf}, with its sums in {@code scratch}. */
    public void forEach(Cells scratch, Visitor visitor) {
        forEach(scratch, next -> {}, visitor);
    }

    /** The same, and now and then tells the hashes of the next few videos. */
    public void forEach(Cells scratch, Consumer<long[]> ahead, Visitor visitor) {
        int[] order = new int[videoCount];
        Arrays.setAll(order, index -> index);
        order = sortedByByte(sortedByByte(order, ORDER_SHIFT), ORDER_SHIFT + Byte.SIZE);
        long[] next = new long[Math.min(LOOKAHEAD_VIDEOS, videoCount)];
        for (int place = 0; place < videoCount; place++) {
            if (place % LOOKAHEAD_VIDEOS == 0) {
                for (int i = 0; i < next.length && place + i < videoCount; i++) {
                    next[i] = hashes[order[place + i]];
                }
                ahead.accept(next);
            }
            scratch.clear();
            for (int cell = lastCells[order[place]]; cell != END; cell = (int) (links[cell] >> 32)) {
                scratch.add((int) links[cell], amounts[cell]);
            }
            visitor.visit(order[place], scratch);
        }
    }

    /** One stable pass of a radix sort by the videos' hashes. */
    private int[] sortedByByte(int[] indexes, int shift) {
        int[] starts = new int[257];
        for (int index = 0; index < videoCount; index++) {
            starts[1 + (int) (hashes[index] >>> shift & 0xFF)]++;
        }
        for (int digit = 1; digit < starts.length; digit++) {
            starts[digit] += starts[digit - 1];
        }
        int[] sorted = new int[videoCount];
        for (int index : indexes) {
            sorted[starts[(int) (hashes[index] >>> shift & 0xFF)]++] = index;
        }
        return sorted;
    }
}
