package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import java.util.BitSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a filtered list needs to know of a video. */
public interface RankedVideo {

    Facets facets();

    /** The sum of its counts in these countries, by their numbers. */
    long views(BitSet countries, Window window);

    /** The same in any column of its counts. */
    long views(BitSet countries, int column);

    /** Goes through a partition's videos. */
    interface Walker {
        /** Null if the video may not be listed. */
        @Nullable
        RankedVideo listed(VideoId video);

        /**
         * Reads about this many videos of the range, from that key on, and visits those that may be listed.
         *
         * @return the key to go on from, or null after the range's last video
         */
        byte @Nullable [] walk(IndexRange range, byte[] from, int videos, BiConsumer<VideoId, RankedVideo> visitor);
    }
}
