package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import java.nio.ByteBuffer;

/**
 * Keys of the {@code totals} store. A video's is {@code 'v'}, the top 2 bytes of its hash, then its id: the order in
 * which a {@link Tally} visits videos, so a slice moves through the store in one direction.
 *
 * <p>The progress record shares the store, so that a standby never has a later progress than its totals.
 */
public final class TotalsKeys {
    private static final byte VIDEO = 'v';
    private static final byte DETAILS = 'd';
    private static final byte HIDDEN = 'h';
    private static final int ID_OFFSET = 3;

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
        return key(VIDEO, video);
    }

    /** Details are apart from the totals, which are rewritten often. */
    public static byte[] details(VideoId video) {
        return key(DETAILS, video);
    }

    /** An entry of the index of hidden videos. Its value is empty. */
    public static byte[] hidden(VideoId video) {
        return key(HIDDEN, video);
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

    public static byte[] beforeHidden() {
        return new byte[] {HIDDEN};
    }

    public static byte[] afterHidden() {
        return new byte[] {HIDDEN + 1};
    }

    private static byte[] key(byte kind, VideoId video) {
        byte[] key = new byte[ID_OFFSET + video.length()];
        int order = Tally.orderOf(video.hash());
        key[0] = kind;
        key[1] = (byte) (order >>> 8);
        key[2] = (byte) order;
        video.copyTo(key, ID_OFFSET);
        return key;
    }

    public static VideoId video(byte[] key) {
        return VideoId.stored(key, ID_OFFSET, key.length);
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
