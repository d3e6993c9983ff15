package io.podium.counter.dedupe;

import io.podium.core.RepeatRule;

/**
 * The views counted during one short span of log time: a multiset of (fingerprint, viewing time).
 *
 * <p>It is an open-addressing table of 12 bytes a slot, with linear probing and no removal: the whole table is dropped
 * when its span is forgotten. Only the low 32 bits of a time are kept. Their difference is exact for views less than 49
 * days apart, and ingest takes none that old.
 */
final class Generation {
    private static final long EMPTY = 0;
    private static final int MIN_SLOTS = 64;

    private long[] fingerprints;
    private int[] times;
    private int size;
    private long earliestMillis = Long.MAX_VALUE / 2;
    private long latestMillis = Long.MIN_VALUE / 2;

    /** Sized to be two thirds full with the expected number of views; it grows at four fifths. */
    Generation(int expected) {
        int slots = Math.max(MIN_SLOTS, expected + expected / 2);
        fingerprints = new long[slots];
        times = new int[slots];
    }

    int size() {
        return size;
    }

    /** A live view is later than everything in the older generations, so it costs no cache miss in those. */
    private boolean isNear(long viewedAtMillis) {
        return viewedAtMillis < latestMillis + RepeatRule.GAP_MILLIS
                && viewedAtMillis > earliestMillis - RepeatRule.GAP_MILLIS;
    }

    /** Reads the slot at which a lookup would start. */
    long touch(long fingerprint, long viewedAtMillis) {
        return isNear(viewedAtMillis) ? fingerprints[home(fingerprint)] : EMPTY;
    }

    boolean holdsOriginalOf(long fingerprint, long viewedAtMillis) {
        if (!isNear(viewedAtMillis)) {
            return false;
        }
        for (int slot = home(fingerprint); fingerprints[slot] != EMPTY; slot = next(slot)) {
            if (fingerprints[slot] == fingerprint) {
                int distanceMillis = (int) viewedAtMillis - times[slot];
                if (RepeatRule.isRepeat(distanceMillis)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Widens the range of viewing times. Every time that is added must lie in it. */
    void cover(long fromMillis, long toMillis) {
        earliestMillis = Math.min(earliestMillis, fromMillis);
        latestMillis = Math.max(latestMillis, toMillis);
    }

    /** The fingerprint must not be 0. */
    void add(long fingerprint, int lowTimeBits) {
        if (5L * ++size > 4L * fingerprints.length) {
            grow();
        }
        place(fingerprint, lowTimeBits);
    }

    private void grow() {
        long[] oldFingerprints = fingerprints;
        int[] oldTimes = times;
        fingerprints = new long[oldFingerprints.length * 2];
        times = new int[fingerprints.length];
        for (int slot = 0; slot < oldFingerprints.length; slot++) {
            if (oldFingerprints[slot] != EMPTY) {
                place(oldFingerprints[slot], oldTimes[slot]);
            }
        }
    }

    private void place(long fingerprint, int lowTimeBits) {
        int slot = home(fingerprint);
        while (fingerprints[slot] != EMPTY) {
            slot = next(slot);
        }
        fingerprints[slot] = fingerprint;
        times[slot] = lowTimeBits;
    }

    private int home(long fingerprint) {
        return (int) (((fingerprint >>> 32) * fingerprints.length) >>> 32);
    }

    private int next(int slot) {
        return slot + 1 == fingerprints.length ? 0 : slot + 1;
    }
}
