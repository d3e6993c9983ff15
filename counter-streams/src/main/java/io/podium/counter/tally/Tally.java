package io.podium.counter.tally;

import io.podium.core.VideoId;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Gathers amounts by video and by a small key, such as a country, so that each video is then handled once.
 *
 * <p>Adding looks up the video, and appends a cell to that video's chain in three primitive lists. Equal keys are summed
 * only when the tally is read, in one dense {@link Cells}; that is cheaper than a second hash lookup for every view.
 */
public final class Tally {
    private static final int END = -1;

    /** Kept sparse, because each probe of a full slot is a cache miss on the id that is there. */
    private final Object2IntOpenHashMap<VideoId> indexes = new Object2IntOpenHashMap<>(4, Hash.VERY_FAST_LOAD_FACTOR);

    private final List<VideoId> videos = new ArrayList<>();
    private final IntArrayList lastCell = new IntArrayList();

    private final IntArrayList previousCell = new IntArrayList();
    private final IntArrayList keys = new IntArrayList();
    private final LongArrayList amounts = new LongArrayList();

    public Tally() {
        indexes.defaultReturnValue(END);
    }

    /** The top 16 bits of a video's hash. Tallies are read, and totals stored, in this order. */
    public static int orderOf(VideoId video) {
        return (int) (video.hash() >>> 48);
    }

    /** The handle with which to {@link #add} to this video. */
    public int indexOf(VideoId video) {
        int index = indexes.putIfAbsent(video, videos.size());
        if (index != END) {
            return index;
        }
        videos.add(video);
        lastCell.add(END);
        return videos.size() - 1;
    }

    public void add(int videoIndex, int key, long amount) {
        previousCell.add(lastCell.set(videoIndex, keys.size()));
        keys.add(key);
        amounts.add(amount);
    }

    public int videoCount() {
        return videos.size();
    }

    /** How many times {@link #add} was called. */
    public int cellCount() {
        return keys.size();
    }

    /** Visits each video once, by {@link #orderOf}, with its sums in {@code scratch}. */
    public void forEach(Cells scratch, BiConsumer<VideoId, Cells> visitor) {
        long[] order = new long[videos.size()];
        for (int i = 0; i < order.length; i++) {
            order[i] = (long) orderOf(videos.get(i)) << 32 | i;
        }
        Arrays.sort(order);
        for (long place : order) {
            int index = (int) place;
            scratch.clear();
            for (int cell = lastCell.getInt(index); cell != END; cell = previousCell.getInt(cell)) {
                scratch.add(keys.getInt(cell), amounts.getLong(cell));
            }
            visitor.accept(videos.get(index), scratch);
        }
    }
}
