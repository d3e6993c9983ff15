package io.podium.counter.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.VideoId;
import io.podium.counter.tally.VideoKeys;

/** The catalogue's keys in the {@code totals} store. It shares that store so that a query sees both at one instant. */
public final class CatalogueKeys {
    static final byte CATEGORY = 'b';

    // The index sorts after everything that counting writes, so RocksDB's compactions leave it alone.
    static final byte BY_LABEL = 'y';
    static final byte BY_PUBLICATION = 'z';

    private static final byte DETAILS = 'd';
    private static final byte HIDDEN = 'h';

    private CatalogueKeys() {}

    /** Details are apart from the totals, which are rewritten often. */
    public static byte[] details(VideoId video) {
        return VideoKeys.of(DETAILS, video);
    }

    /** An entry of the index of hidden videos. Its value is empty. */
    public static byte[] hidden(VideoId video) {
        return VideoKeys.of(HIDDEN, video);
    }

    public static byte[] beforeHidden() {
        return new byte[] {HIDDEN};
    }

    public static byte[] afterHidden() {
        return new byte[] {HIDDEN + 1};
    }

    /** How many videos that may be listed have the category. */
    static byte[] category(String folded) {
        return ((char) CATEGORY + folded).getBytes(UTF_8);
    }

    static String categoryOf(byte[] key) {
        return new String(key, 1, key.length - 1, UTF_8);
    }

    /** An entry of the index. Its value is empty. */
    static byte[] byLabel(long label, VideoId video) {
        return VideoKeys.of(BY_LABEL, label, video);
    }

    /** The same, in the order of publication. */
    static byte[] byPublication(long publishedAtMillis, VideoId video) {
        return VideoKeys.of(BY_PUBLICATION, unsigned(publishedAtMillis), video);
    }

    static long unsigned(long millis) {
        return millis - Long.MIN_VALUE;
    }
}
