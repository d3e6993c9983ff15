package io.podium.counter.read;

import io.podium.core.RepeatRule;
import io.podium.core.View;
import io.podium.counter.tally.ByteStore;
import java.nio.ByteBuffer;

/**
 * Applies the repeat rule to imported views, against every view that was ever imported. So a file counts once, however
 * often it is sent and wherever it overlaps another.
 *
 * <p>Unlike live views these each cost store accesses. Two counted views of one pair are never in the same minute, so the
 * key is (fingerprint, minute), and an original can only be in the view's own minute or in one next to it.
 */
public record ImportedViews(ByteStore store) {
    static final byte IMPORTED = 'i';
    static final byte PLAYBACK = 'j';

    /** Goes by the view's own time even if that is in the future, because only that is the same in a copy. */
    boolean admit(View view) {
        long fingerprint = RepeatMemory.fingerprint(view);
        if (view.playback() != View.NO_PLAYBACK && !isFirstOfPlayback(Fingerprints.of(fingerprint, view.playback()))) {
            return false;
        }
        long minute = view.viewedAtMillis() / RepeatRule.GAP_MILLIS;
        for (long near = minute - 1; near <= minute + 1; near++) {
            byte[] original = store.get(key(fingerprint, near));
            if (original != null
                    && RepeatRule.isRepeat(
                            view.viewedAtMillis() - ByteBuffer.wrap(original).getLong())) {
                return false;
            }
        }
        remember(fingerprint, view.viewedAtMillis());
        return true;
    }

    void remember(long fingerprint, long viewedAtMillis) {
        store.put(
                key(fingerprint, viewedAtMillis / RepeatRule.GAP_MILLIS),
                ByteBuffer.allocate(Long.BYTES).putLong(viewedAtMillis).array());
    }

    /** A playback may run from one day's file into the next. */
    boolean isFirstOfPlayback(long fingerprint) {
        byte[] key = ByteBuffer.allocate(9).put(PLAYBACK).putLong(fingerprint).array();
        if (store.get(key) != null) {
            return false;
        }
        store.put(key, new byte[] {1});
        return true;
    }

    /** The key that is present once this very view has been admitted. */
    public static byte[] key(View view) {
        return key(RepeatMemory.fingerprint(view), view.viewedAtMillis() / RepeatRule.GAP_MILLIS);
    }

    private static byte[] key(long fingerprint, long minute) {
        return ByteBuffer.allocate(17)
                .put(IMPORTED)
                .putLong(fingerprint)
                .putLong(minute)
                .array();
    }
}
