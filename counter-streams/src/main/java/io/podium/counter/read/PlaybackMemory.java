package io.podium.counter.read;

import io.podium.core.RepeatRule;
import io.podium.counter.tally.ByteStore;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lets only the first view of each playback through to the repeat rule.
 *
 * <p>A playback is noted under every day of log time on which it is heard of, and a day's notes are deleted when they are
 * too old to be looked for. So a stream that plays for a month counts once, and a recount needs only the last few days to agree.
 * Views without a playback never come here.
 */
final class PlaybackMemory {
    static final byte PLAYBACK = 'q';
    private static final byte[] NOTED = {1};
    /** Besides as many as were noted since the last time, so that forgetting keeps up. */
    private static final int FORGOTTEN_AT_ONCE = 5_000;

    private final ByteStore store;
    /** No earlier key is stored. Starting here saves stepping over the deletions. */
    private byte[] earliest = key(0, 0);

    private int noted;

    PlaybackMemory(ByteStore store) {
        this.store = store;
    }

    /** Takes the fingerprint of the view's session and video, since a playback's id need be unique only among theirs. */
    boolean isFirst(long viewFingerprint, long playback, long logTimeMillis) {
        long fingerprint = Fingerprints.of(viewFingerprint, playback);
        long today = RepeatRule.playbackDay(logTimeMillis);
        if (store.get(key(today, fingerprint)) != null) {
            return false;
        }
        note(fingerprint, logTimeMillis);
        for (long day = today - 1; day >= today - RepeatRule.PLAYBACK_DAYS; day--) {
            if (store.get(key(day, fingerprint)) != null) {
                return false;
            }
        }
        return true;
    }

    void note(long fingerprint, long logTimeMillis) {
        byte[] key = key(RepeatRule.playbackDay(logTimeMillis), fingerprint);
        store.put(key, NOTED);
        noted++;
        earliest = Arrays.compareUnsigned(key, earliest) < 0 ? key : earliest;
    }

    /** Deletes some of the notes that no view from this log time on will look for. */
    void forgetBefore(long logTimeMillis) {
        int limit = FORGOTTEN_AT_ONCE + noted;
        noted = 0;
        byte[] end = key(Math.max(0, RepeatRule.playbackDay(logTimeMillis) - RepeatRule.PLAYBACK_DAYS), 0);
        if (Arrays.compareUnsigned(earliest, end) >= 0) {
            return;
        }
        List<byte[]> expired = new ArrayList<>();
        try (ByteStore.Scan scan = store.scan(earliest, end)) {
            while (expired.size() < limit && scan.hasNext()) {
                expired.add(scan.next().key());
            }
        }
        expired.forEach(store::delete);
        earliest = expired.size() < limit ? end : expired.get(limit - 1);
    }

    private static byte[] key(long day, long fingerprint) {
        return ByteBuffer.allocate(13)
                .put(PLAYBACK)
                .putInt((int) day)
                .putLong(fingerprint)
                .array();
    }
}
