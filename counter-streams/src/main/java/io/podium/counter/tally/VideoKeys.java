package io.podium.counter.tally;

import io.podium.core.VideoId;
import java.nio.ByteBuffer;

/**
 * Keys that name a video: a prefix, the top 2 bytes of the video's hash, then its id. That is the order in which a
 * {@link Tally} visits videos, so a slice moves through a store in one direction.
 */
public final class VideoKeys {
    /** The prefix of a video's totals, which every video has. */
    public static final byte TOTALS = 'v';

    private static final int ORDER_BYTES = 2;

    private VideoKeys() {}

    public static byte[] of(byte kind, VideoId video) {
        byte[] key = withRoomFor(1, video);
        key[0] = kind;
        return key;
    }

    /** The prefix is the kind and a number. Keys are in the order of the numbers, taken as unsigned. */
    public static byte[] of(byte kind, long number, VideoId video) {
        return ByteBuffer.wrap(withRoomFor(1 + Long.BYTES, video))
                .put(kind)
                .putLong(number)
                .array();
    }

    /** Of the keys with this prefix, a key below every video of this shard and above every one of the shards before. */
    public static byte[] beforeShard(byte[] prefix, int shard) {
        if (shard == Shards.COUNT) {
            // No id begins with the byte 0xFF.
            return ByteBuffer.allocate(prefix.length + 3)
                    .put(prefix)
                    .putShort((short) -1)
                    .put((byte) -1)
                    .array();
        }
        return ByteBuffer.allocate(prefix.length + 1)
                .put(prefix)
                .put((byte) (shard * 256 / Shards.COUNT))
                .array();
    }

    private static byte[] withRoomFor(int prefixBytes, VideoId video) {
        byte[] key = new byte[prefixBytes + ORDER_BYTES + video.length()];
        int order = Tally.orderOf(video.hash());
        key[prefixBytes] = (byte) (order >>> 8);
        key[prefixBytes + 1] = (byte) order;
        video.copyTo(key, prefixBytes + ORDER_BYTES);
        return key;
    }

    public static VideoId video(byte[] key, int prefixBytes) {
        return VideoId.stored(key, prefixBytes + ORDER_BYTES, key.length);
    }
}
