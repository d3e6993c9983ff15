package io.podium.counter.catalogue;

import io.podium.core.VideoId;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.VideoKeys;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Some of a partition's videos, as a range of keys in the {@code totals} store that has one key for each. */
public sealed interface IndexRange {

    byte[] from();

    /** Exclusive. */
    byte[] to();

    /** The key of a video that is in the range. */
    byte[] keyOf(VideoId video, Facets facets);

    default VideoId videoOf(byte[] key) {
        return VideoKeys.video(key, 1 + Long.BYTES);
    }

    private static byte[] start(byte kind, long number) {
        return ByteBuffer.allocate(1 + Long.BYTES).put(kind).putLong(number).array();
    }

    /** The videos that have one label. */
    record Labelled(long label) implements IndexRange {
        /** Those of one shard. */
        public List<VideoId> videosIn(int shard, ByteReader store) {
            List<VideoId> videos = new ArrayList<>();
            store.forEach(
                    VideoKeys.beforeShard(from(), shard),
                    VideoKeys.beforeShard(from(), shard + 1),
                    entry -> videos.add(videoOf(entry.key())));
            return videos;
        }

        @Override
        public byte[] from() {
            return start(CatalogueKeys.BY_LABEL, label);
        }

        @Override
        public byte[] to() {
            return label == -1 ? new byte[] {CatalogueKeys.BY_LABEL + 1} : start(CatalogueKeys.BY_LABEL, label + 1);
        }

        @Override
        public byte[] keyOf(VideoId video, Facets facets) {
            return CatalogueKeys.byLabel(label, video);
        }
    }

    /** The videos that were published from some time on. */
    record PublishedFrom(long millis) implements IndexRange {
        @Override
        public byte[] from() {
            return start(CatalogueKeys.BY_PUBLICATION, CatalogueKeys.unsigned(millis));
        }

        @Override
        public byte[] to() {
            return new byte[] {CatalogueKeys.BY_PUBLICATION + 1};
        }

        @Override
        public byte[] keyOf(VideoId video, Facets facets) {
            return CatalogueKeys.byPublication(facets.publishedAtMillis(), video);
        }
    }

    /** All of them, by the keys of their totals. A new video may not be stored under its key yet. */
    record EveryVideo() implements IndexRange {
        @Override
        public byte[] from() {
            return new byte[] {VideoKeys.TOTALS, 0};
        }

        @Override
        public byte[] to() {
            return new byte[] {VideoKeys.TOTALS + 1};
        }

        @Override
        public byte[] keyOf(VideoId video, Facets facets) {
            return VideoKeys.of(VideoKeys.TOTALS, video);
        }

        @Override
        public VideoId videoOf(byte[] key) {
            return VideoKeys.video(key, 1);
        }
    }
}
