package io.podium.counter.dedupe;

import io.podium.core.View;
import io.podium.core.proto.CounterProto.RepeatBlock;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Shelf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Applies the repeat rule to one partition's views, from memory.
 *
 * <p>Log time is cut into spans of a tenth of the memory, each with its own {@link Generation}. So a view is remembered
 * for at least the whole memory and at most a tenth longer, and forgetting costs nothing per view. New entries are also
 * appended to packed blocks on the shelf, which are read only after a restart.
 */
public final class RepeatTable {
    private static final byte BLOCK = 'b';
    private static final int SPANS = 10;
    /** At 12 bytes each, a block stays under the record limit. */
    private static final int BLOCK_ENTRIES = 16_384;

    /** The blocks of a span are numbered from 0, so their count is enough to delete them. */
    private static final class Span {
        final long endMillis;
        final Generation views;
        int blocks;

        Span(long endMillis, int expected) {
            this.endMillis = endMillis;
            this.views = new Generation(expected);
        }
    }

    private final Shelf shelf;
    private final long memoryMillis;
    private final int capacity;
    private final Runnable onForgottenEarly;
    /** Oldest first. */
    private final List<Span> spans = new ArrayList<>();

    private RepeatBlock.Builder unsaved = RepeatBlock.newBuilder();
    private long size;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
    private long prefetched;

    /** Past {@code capacity} views the oldest span is forgotten early, which {@code onForgottenEarly} is told. */
    public RepeatTable(Shelf shelf, long memoryMillis, int capacity, Runnable onForgottenEarly) {
        this.shelf = shelf;
        this.memoryMillis = memoryMillis;
        this.capacity = capacity;
        this.onForgottenEarly = onForgottenEarly;
        try (Shelf.Scan scan = shelf.scan(new byte[] {BLOCK}, new byte[] {BLOCK + 1})) {
            scan.forEachRemaining(this::restore);
        }
    }

    private void restore(Shelf.Item item) {
        long endMillis = ByteBuffer.wrap(item.key()).getLong(1);
        if (spans.isEmpty() || newest().endMillis != endMillis) {
            open(endMillis);
        }
        Span span = newest();
        RepeatBlock block = Shelf.parse(RepeatBlock.parser(), item.value());
        span.views.cover(block.getEarliestMillis(), block.getLatestMillis());
        for (int i = 0; i < block.getFingerprintsCount(); i++) {
            span.views.add(block.getFingerprints(i), block.getViewedAt(i));
        }
        span.blocks++;
        size += block.getFingerprintsCount();
    }

    /** Moves to a log time, which never goes back, and forgets what is too old. */
    public void advanceTo(long logTimeMillis) {
        if (spans.isEmpty() || newest().endMillis <= logTimeMillis) {
            save();
            open(LogTime.end(logTimeMillis, memoryMillis / SPANS));
        }
        while (spans.get(0).endMillis + memoryMillis <= logTimeMillis) {
            forgetOldest();
        }
        while (size > capacity) {
            if (spans.size() == 1) {
                save();
                open(newest().endMillis + 1);
            }
            forgetOldest();
            onForgottenEarly.run();
        }
    }

    /**
     * Brings the slots that these views need into the processor's cache. Nothing here depends on what is read, so the misses
     * overlap, where {@link #admit} would wait for each in turn.
     */
    public void prefetch(List<View> views) {
        long sum = 0;
        for (View view : views) {
            long fingerprint = fingerprint(view);
            for (int i = 0; i < spans.size(); i++) {
                sum += spans.get(i).views.touch(fingerprint, view.viewedAtMillis());
            }
        }
        prefetched = sum;
    }

    /** Whether the view counts. If it does, it is remembered. */
    public boolean admit(View view, long viewedAtMillis) {
        long fingerprint = fingerprint(view);
        for (int i = spans.size() - 1; i >= 0; i--) {
            if (spans.get(i).views.holdsOriginalOf(fingerprint, viewedAtMillis)) {
                return false;
            }
        }
        Generation generation = newest().views;
        generation.cover(viewedAtMillis, viewedAtMillis);
        generation.add(fingerprint, (int) viewedAtMillis);
        size++;

        boolean first = unsaved.getFingerprintsCount() == 0;
        unsaved.addFingerprints(fingerprint)
                .addViewedAt((int) viewedAtMillis)
                .setEarliestMillis(first ? viewedAtMillis : Math.min(viewedAtMillis, unsaved.getEarliestMillis()))
                .setLatestMillis(Math.max(viewedAtMillis, unsaved.getLatestMillis()));
        if (unsaved.getFingerprintsCount() == BLOCK_ENTRIES) {
            save();
        }
        return true;
    }

    /** Puts the entries since the last call on the shelf. */
    public void save() {
        if (unsaved.getFingerprintsCount() > 0) {
            Span span = newest();
            shelf.put(blockKey(span, span.blocks++), unsaved.build().toByteArray());
            unsaved = RepeatBlock.newBuilder();
        }
    }

    /** Both inputs are hashes already. The mixing spreads sessions that are not, and keeps the result from being 0. */
    static long fingerprint(View view) {
        long mixed = view.session() * 0x9E3779B97F4A7C15L + view.video().hash();
        return mixed == 0 ? 1 : mixed;
    }

    private Span newest() {
        return spans.get(spans.size() - 1);
    }

    private void open(long endMillis) {
        spans.add(new Span(endMillis, spans.isEmpty() ? 0 : newest().views.size()));
    }

    private void forgetOldest() {
        Span span = spans.remove(0);
        size -= span.views.size();
        for (int block = 0; block < span.blocks; block++) {
            shelf.delete(blockKey(span, block));
        }
    }

    private static byte[] blockKey(Span span, int block) {
        return ByteBuffer.allocate(13)
                .put(BLOCK)
                .putLong(span.endMillis)
                .putInt(block)
                .array();
    }
}
