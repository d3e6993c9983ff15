package io.podium.counter.journal;

import io.podium.counter.tally.Shards;
import java.nio.ByteBuffer;

/**
 * Keys of the {@code buckets} store: kind (1 byte), time (8), shard (1), level (1), page number (8), big-endian.
 *
 * <p>Time comes first, so a bucket is one range. Within it all but the smallest pages hold one of 64 shards, so reading
 * in key order brings a video's pages together, and a bucket of any size can be summed a shard or a few at a time.
 */
public final class PageKeys {
    /** Deltas that wait for their epoch to close. The time is the epoch's end. */
    public static final byte INBOX = 'i';
    /** Views that are still in the day's window. */
    public static final byte MINUTE = 'm';
    /** Views that have left the day's window and are still in the month's. */
    public static final byte HOUR = 'h';

    /** Combined pages sort before raw ones, so they land behind the cursor that is combining them. */
    public static final byte COMBINED = 0;

    public static final byte RAW = 1;

    /** In place of a shard, for a page of a few videos of any. */
    public static final int MIXED = Shards.COUNT;

    private static final int SHARD_OFFSET = 9;

    private PageKeys() {}

    public static byte[] key(byte kind, long timeMillis, int shard, byte level, long page) {
        return ByteBuffer.allocate(19)
                .put(kind)
                .putLong(timeMillis)
                .put((byte) shard)
                .put(level)
                .putLong(page)
                .array();
    }

    /** A key below every page of this time, and above every earlier one. */
    public static byte[] start(byte kind, long timeMillis) {
        return ByteBuffer.allocate(9).put(kind).putLong(Math.max(0, timeMillis)).array();
    }

    public static long time(byte[] key) {
        return ByteBuffer.wrap(key).getLong(1);
    }

    /** Pages are numbered in the order of their writing. */
    public static long number(byte[] key) {
        return ByteBuffer.wrap(key).getLong(SHARD_OFFSET + 2);
    }

    static byte level(byte[] key) {
        return key[SHARD_OFFSET + 1];
    }

    public static int shard(byte[] key) {
        return key[SHARD_OFFSET];
    }
}
