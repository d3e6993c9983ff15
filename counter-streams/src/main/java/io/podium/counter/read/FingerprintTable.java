package io.podium.counter.read;

/**
 * The counted views of one viewing minute, in memory. Two views in one minute are less than a minute apart, so a
 * fingerprint is in it at most once.
 *
 * <p>It is an open-addressing table of 10 bytes a slot, with linear probing and no removal.
 */
final class FingerprintTable {

    static final int ABSENT = -1;
    private static final long EMPTY = 0;
    private static final int MIN_SLOTS = 8;

    private long[] fingerprints;
    private char[] millis;
    private int size;

    /** Sized to be two thirds full with the expected number of views; it grows at four fifths. */
    FingerprintTable(int expected) {
        fingerprints = new long[Math.max(MIN_SLOTS, expected + expected / 2)];
        millis = new char[fingerprints.length];
    }

    int size() {
        return size;
    }

    /** Reads the slot at which a lookup would start. */
    long touch(long fingerprint) {
        return fingerprints[homeOf(fingerprint)];
    }

    /** The view's millisecond within the minute, or {@link #ABSENT}. */
    int find(long fingerprint) {
        int slot = slotOf(fingerprint);
        return fingerprints[slot] == EMPTY ? ABSENT : millis[slot];
    }

    void add(long fingerprint, char millisOfMinute) {
        if (5L * ++size > 4L * fingerprints.length) {
            grow();
        }
        place(fingerprint, millisOfMinute);
    }

    Fingerprints toList() {
        Fingerprints list = new Fingerprints(size);
        for (int slot = 0; slot < fingerprints.length; slot++) {
            if (fingerprints[slot] != EMPTY) {
                list.add(fingerprints[slot], millis[slot]);
            }
        }
        return list;
    }

    private void grow() {
        long[] oldFingerprints = fingerprints;
        char[] oldMillis = millis;
        fingerprints = new long[oldFingerprints.length * 2];
        millis = new char[fingerprints.length];
        for (int slot = 0; slot < oldFingerprints.length; slot++) {
            if (oldFingerprints[slot] != EMPTY) {
                place(oldFingerprints[slot], oldMillis[slot]);
            }
        }
    }

    private void place(long fingerprint, char millisOfMinute) {
        int slot = slotOf(fingerprint);
        fingerprints[slot] = fingerprint;
        millis[slot] = millisOfMinute;
    }

    /** By the half that stored blocks are not cut by. A restore brings those in order, and they would pile up in one place. */
    private int homeOf(long fingerprint) {
        return Fingerprints.partOf(Long.rotateLeft(fingerprint, Integer.SIZE), fingerprints.length);
    }

    /** The slot that holds the fingerprint, or else the empty one where it belongs. */
    private int slotOf(long fingerprint) {
        int slot = homeOf(fingerprint);
        while (fingerprints[slot] != EMPTY && fingerprints[slot] != fingerprint) {
            slot = slot + 1 == fingerprints.length ? 0 : slot + 1;
        }
        return slot;
    }
}
