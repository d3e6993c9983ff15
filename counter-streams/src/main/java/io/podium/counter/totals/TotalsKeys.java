package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.VideoKeys;
import java.nio.ByteBuffer;

/**
 * Keys of the {@code totals} store, but for the catalogue's.
 *
 * <p>The progress record shares the store, so that a standby never has a later progress than its totals.
 */
public final class TotalsKeys {
    private static final byte VIDEO = VideoKeys.TOTALS;

    /** Of the first byte of the hash. */
    private static final int VALUES_PER_SHARD = 256 / Shards.COUNT;

    private TotalsKeys() {}

    public static byte[] progress() {
        return new byte[] {'p'};
    }

    public static byte[] incidents() {
        return new byte[] {'i'};
    }

    public static byte[] of(VideoId video) {
        return VideoKeys.of(VIDEO, video);
    }

    /** The number of the first entry of the shard's journal that its last checkpoint did not include. */
    static byte[] checkpoint(int shard) {
        return new byte[] {'k', (byte) shard};
    }

    static byte[] journal(int shard, long position) {
        return ByteBuffer.allocate(10)
                .put((byte) 'j')
                .put((byte) shard)
                .putLong(position)
                .array();
    }

    static long journalPosition(byte[] key) {
        return ByteBuffer.wrap(key).getLong(2);
    }

    public static VideoId video(byte[] key) {
        return VideoKeys.video(key, 1);
    }

    /** A key below every video of this shard, and above every one of the shards before. */
    public static byte[] beforeShard(int shard) {
        return shard == Shards.COUNT ? new byte[] {VIDEO + 1} : new byte[] {VIDEO, (byte) (shard * VALUES_PER_SHARD)};
    }

    /** The shard that a video's key, or one from {@link #beforeShard}, belongs to. */
    public static int shardOf(byte[] key) {
        return key[0] == VIDEO ? Byte.toUnsignedInt(key[1]) / VALUES_PER_SHARD : Shards.COUNT;
    }
}
