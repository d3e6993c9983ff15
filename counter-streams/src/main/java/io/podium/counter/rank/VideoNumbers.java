package io.podium.counter.rank;

import io.podium.core.VideoId;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives each video that leads at least one of a partition's lists a small number, by which the lists and the merge know it.
 * Millions of entries are then primitives, which the garbage collector never has to trace.
 */
final class VideoNumbers {
    private static final int ABSENT = -1;

    private final Object2IntOpenHashMap<VideoId> numbers = new Object2IntOpenHashMap<>(16, Hash.VERY_FAST_LOAD_FACTOR);
    private final IntArrayList freeNumbers = new IntArrayList();
    private final VideoNames names = new VideoNames();
    private final BitSet unsettled = new BitSet();
    private int[] listCounts = new int[16];

    // A video is offered to all of its lists in a row, so one lookup serves them all.
    private @Nullable VideoId latest;
    private int latestNumber;

    /** Told of a video that has come or may be going. */
    interface Listener {
        void settled(int number, boolean listed);
    }

    VideoNumbers() {
        numbers.defaultReturnValue(ABSENT);
    }

    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    int numberOf(VideoId video) {
        if (video != latest) {
            int known = numbers.getInt(video);
            latestNumber = known == ABSENT ? enrol(video) : known;
            latest = video;
        }
        return latestNumber;
    }

    private int enrol(VideoId video) {
        int number = freeNumbers.isEmpty() ? numbers.size() : freeNumbers.popInt();
        if (number == listCounts.length) {
            listCounts = Arrays.copyOf(listCounts, 2 * number);
        }
        numbers.put(video, number);
        names.put(number, video);
        unsettled.set(number);
        return number;
    }

    VideoNames names() {
        return names;
    }

    void join(int number) {
        listCounts[number]++;
    }

    /** The number stays the video's own until the next {@link #settle}. */
    void leave(int number) {
        if (--listCounts[number] == 0) {
            unsettled.set(number);
        }
    }

    /** Frees the numbers of the videos that are in no list. */
    void settle(Listener listener) {
        for (int number = unsettled.nextSetBit(0); number >= 0; number = unsettled.nextSetBit(number + 1)) {
            listener.settled(number, listCounts[number] > 0);
            if (listCounts[number] == 0) {
                numbers.removeInt(names.video(number));
                names.remove(number);
                freeNumbers.add(number);
            }
        }
        unsettled.clear();
        latest = null;
    }
}
