package io.podium.counter.ledger;

import io.podium.core.VideoId;
import io.podium.counter.tally.Tally;

/**
 * Keys of the {@code totals} store. A video's is {@code 'v'}, the top 2 bytes of its hash, then its id: the order in
 * which a {@link Tally} visits videos, so a slice moves through the store in one direction.
 *
 * <p>The progress record shares the store, so that a standby never has a later progress than its totals.
 */
public final class TotalsKeys {
    private static final byte VIDEO = 'v';
    private static final int ID_OFFSET = 3;

    private TotalsKeys() {}

    public static byte[] progress() {
        return new byte[] {'p'};
    }

    public static byte[] of(VideoId video) {
        byte[] key = new byte[ID_OFFSET + video.length()];
        int order = Tally.orderOf(video);
        key[0] = VIDEO;
        key[1] = (byte) (order >>> 8);
        key[2] = (byte) order;
        video.copyTo(key, ID_OFFSET);
        return key;
    }

    static VideoId video(byte[] key) {
        return VideoId.stored(key, ID_OFFSET, key.length);
    }

    static byte[] beforeVideos() {
        return new byte[] {VIDEO};
    }

    static byte[] afterVideos() {
        return new byte[] {VIDEO + 1};
    }
}
