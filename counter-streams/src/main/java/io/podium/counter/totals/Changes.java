package io.podium.counter.totals;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;

/** What one slice of work will do to the totals, gathered by video so that each is read and written once. */
public final class Changes {
    /** A key is {@code columns * Country.NUMBERS + country}, where {@code columns} has one bit for each of the {@link CountColumns}. */
    public static final int KEY_SPACE = Country.NUMBERS << CountColumns.COUNT;

    /** A hot video brings many cells for one read and write; this bounds the memory that they take. */
    private static final int CELLS_PER_VIDEO = 16;

    private final Tally tally = new Tally();
    private final int videoLimit;

    public Changes(int videoLimit) {
        this.videoLimit = videoLimit;
    }

    public static int bit(Window window) {
        return 1 << window.number();
    }

    public static int key(int columns, int country) {
        return columns * Country.NUMBERS + country;
    }

    /** One bit for each window that ends at {@code toMillis} and covers the bucket that starts at this time. */
    public static int windowsCovering(long bucketMillis, long toMillis) {
        int windows = 0;
        for (Window window : Window.EVERY) {
            windows |= bucketMillis >= window.fromMillis(toMillis) ? bit(window) : 0;
        }
        return windows;
    }

    public static int columnsOf(int key) {
        return key / Country.NUMBERS;
    }

    public static int countryOf(int key) {
        return key % Country.NUMBERS;
    }

    public void add(Page page, int columns) {
        Pages.addTo(tally, page, key(columns, 0), 1);
    }

    public void subtract(Page page, Window window) {
        subtract(page, bit(window));
    }

    public void subtract(Page page, int columns) {
        Pages.addTo(tally, page, key(columns, 0), -1);
    }

    public void add(VideoId video, int columns, int country, long views) {
        tally.add(tally.indexOf(video), key(columns, country), views);
    }

    public boolean isFull() {
        return isFull(tally, videoLimit);
    }

    public static boolean isFull(Tally tally, int videoLimit) {
        return tally.videoCount() >= videoLimit || tally.cellCount() >= CELLS_PER_VIDEO * videoLimit;
    }

    public int videoCount() {
        return tally.videoCount();
    }

    Tally tally() {
        return tally;
    }
}
