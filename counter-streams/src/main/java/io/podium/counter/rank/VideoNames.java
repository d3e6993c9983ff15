package io.podium.counter.rank;

import io.podium.core.VideoId;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which video each number stands for. */
public final class VideoNames {
    private @Nullable VideoId[] videos = new VideoId[16];

    /** The ids' first bytes are side by side, because most comparisons in a list are ties on the count. */
    private long[] heads = new long[16];

    public void put(int number, VideoId video) {
        if (number >= videos.length) {
            videos = Arrays.copyOf(videos, number + number / 2);
            heads = Arrays.copyOf(heads, videos.length);
        }
        videos[number] = video;
        heads[number] = video.head();
    }

    void remove(int number) {
        videos[number] = null;
    }

    public boolean has(int number) {
        return number < videos.length && videos[number] != null;
    }

    public VideoId video(int number) {
        return Objects.requireNonNull(videos[number]);
    }

    int compare(int number, int other) {
        return heads[number] != heads[other]
                ? Long.compareUnsigned(heads[number], heads[other])
                : video(number).compareTo(video(other));
    }

    /** Whether the number stands for a video whose id comes before that one. */
    public boolean precedes(int number, VideoId other) {
        if (number < heads.length && heads[number] != other.head()) {
            return Long.compareUnsigned(heads[number], other.head()) < 0;
        }
        return has(number) && video(number).compareTo(other) < 0;
    }
}
