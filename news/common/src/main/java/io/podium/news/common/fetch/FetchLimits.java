package io.podium.news.common.fetch;

/**
 * The memory that fetched bodies may take. It follows the heap, so a small process refuses a feed that would end it.
 *
 * @param bodyBytes of one body, decompressed; also of all that are being parsed at once, which takes up to 25 times that
 * @param pieceBytes bodies are read in such pieces. The first is free, so large bodies never crowd out ordinary feeds.
 * @param sharedBytes of all the further pieces
 */
public record FetchLimits(int bodyBytes, int pieceBytes, int sharedBytes) {
    public static final int MOST_BODY_BYTES = 15 << 20;
    public static final FetchLimits OF_THIS_HEAP = forHeap(Runtime.getRuntime().maxMemory());

    private static final int MIB = 1 << 20;
    private static final int HEAP_PER_BODY = 64;

    static FetchLimits forHeap(long bytes) {
        // Rounded, since a collector may keep a little of the heap to itself.
        long bodyMib = Math.max(1, Math.round((double) bytes / HEAP_PER_BODY / MIB));
        return new FetchLimits(
                (int) Math.min(MOST_BODY_BYTES, bodyMib * MIB), (int) Math.min(512 << 10, bytes / 4096), (int)
                        Math.min(192 * MIB, bytes / 8));
    }

    /** Why a body that is over this many bytes is refused, and the remedy if there is one. */
    String refusal(int maxBytes) {
        return "The body is over " + maxBytes / MIB + " MiB, once decompressed"
                + (maxBytes == bodyBytes && bodyBytes < MOST_BODY_BYTES
                        ? ". For each MiB more, up to " + MOST_BODY_BYTES / MIB + ", give Java " + HEAP_PER_BODY
                                + " MiB more heap"
                        : "");
    }
}
