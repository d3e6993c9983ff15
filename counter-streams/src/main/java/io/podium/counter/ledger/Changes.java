package io.podium.counter.ledger;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;

/** What one slice of work will do to the totals, gathered by video so that each is read and written once. */
final class Changes {
    /** A key is {@code windows * Country.NUMBERS + country}, where {@code windows} has one bit for each window. */
    static final int KEY_SPACE = Country.NUMBERS << Window.COUNT;

    /** A hot video brings many cells for one read and write; this bounds the memory that they take. */
    private static final int CELLS_PER_VIDEO = 16;

    private final Tally tally = new Tally();
    private final int videoLimit;

    Changes(int videoLimit) {
        this.videoLimit = videoLimit;
    }

    static int bit(Window window) {
        return 1 << window.number();
    }

    static int windowsOf(int key) {
        return key / Country.NUMBERS;
    }

    static int countryOf(int key) {
        return key % Country.NUMBERS;
    }

    void add(Page page, int windows) {
        Pages.addTo(tally, page, windows * Country.NUMBERS, 1);
    }

    void subtract(Page page, Window window) {
        Pages.addTo(tally, page, bit(window) * Country.NUMBERS, -1);
    }

    boolean isFull() {
        return isFull(tally, videoLimit);
    }

    static boolean isFull(Tally tally, int videoLimit) {
        return tally.videoCount() >= videoLimit || tally.cellCount() >= CELLS_PER_VIDEO * videoLimit;
    }

    Tally tally() {
        return tally;
    }
}
