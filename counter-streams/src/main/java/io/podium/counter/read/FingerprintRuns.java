package io.podium.counter.read;

import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The counted views of every remembered viewing minute, in the store.
 *
 * <p>A minute is a stack of <em>runs</em>, and an index record that gives their sizes. A run is cut into blocks by the
 * range of its fingerprints. Fingerprints are uniform, so a run's size alone says which block to read, and a lookup
 * costs one read for each run. {@link #merge} keeps each run more than twice as large as the next, so a minute has few
 * runs, and a straggler does not rewrite the million views that came on time.
 *
 * <p>Late views come in crowds, after an outage, and want the same few minutes. So what lookups read is cached.
 */
final class FingerprintRuns {

    private static final byte INDEX = 'm';
    static final byte BLOCK = 'r';
    private static final int ENTRY_BYTES = Long.BYTES + Character.BYTES;
    /** About 4 KiB, which is one of RocksDB's own blocks. */
    private static final int LOOKUP_BLOCK_ENTRIES = 400;
    /** About 160 KiB. The store charges by the record, and these runs are only ever read whole, or nearly never. */
    private static final int JOURNAL_BLOCK_ENTRIES = 16_384;

    private static final int CACHE_ENTRY_OVERHEAD_BYTES = 160;
    private static final byte[] NOTHING = {};

    private record Run(int size, int blocks) {}

    private final ByteStore store;
    private final long cacheLimitBytes;
    private final Map<ByteBuffer, byte[]> cache = new LinkedHashMap<>(16, 0.75f, true);
    private long cachedBytes;
    /** No earlier minute is stored. Starting here saves stepping over the deletions. */
    private long earliestMinute;

    FingerprintRuns(ByteStore store, long cacheLimitBytes) {
        this.store = store;
        this.cacheLimitBytes = cacheLimitBytes;
    }

    /** The view's millisecond within the minute, or {@link FingerprintTable#ABSENT}. */
    int find(long minute, long fingerprint) {
        List<Run> runs = runs(minute);
        for (int run = 0; run < runs.size(); run++) {
            int part = Fingerprints.partOf(fingerprint, runs.get(run).blocks());
            ByteBuffer block = ByteBuffer.wrap(cached(blockKey(minute, run, part)));
            for (int at = 0; at < block.limit(); at += ENTRY_BYTES) {
                if (block.getLong(at) == fingerprint) {
                    return block.getChar(at + Long.BYTES);
                }
            }
        }
        return FingerprintTable.ABSENT;
    }

    int size(long minute) {
        return runs(minute).stream().mapToInt(Run::size).sum();
    }

    /** Adds every view of the minute to the table. */
    void load(long minute, FingerprintTable table) {
        List<Run> runs = runs(minute);
        for (int run = 0; run < runs.size(); run++) {
            Fingerprints views = new Fingerprints(runs.get(run).size());
            read(minute, run, runs.get(run), views);
            for (int i = 0; i < views.size(); i++) {
                table.add(views.fingerprint(i), views.millis(i));
            }
        }
    }

    /** Adds a run as cheaply as can be, to a minute that is looked up in memory. */
    void append(long minute, Fingerprints views) {
        List<Run> runs = runs(minute);
        write(minute, runs, runs.size(), views, JOURNAL_BLOCK_ENTRIES);
    }

    /** Adds a run, and takes into it the newest runs unless they are much larger. Their views are added to the list. */
    void merge(long minute, Fingerprints views) {
        List<Run> runs = runs(minute);
        int kept = runs.size();
        while (kept > 0 && runs.get(kept - 1).size() <= 2L * views.size()) {
            kept--;
            read(minute, kept, runs.get(kept), views);
        }
        write(minute, runs, kept, views, LOOKUP_BLOCK_ENTRIES);
    }

    /** Rewrites the minute as one run, given all of its views. */
    void compact(long minute, FingerprintTable table) {
        List<Run> runs = runs(minute);
        if (runs.size() != 1 || runs.get(0).size() != table.size() || table.size() > LOOKUP_BLOCK_ENTRIES) {
            write(minute, runs, 0, table.toList(), LOOKUP_BLOCK_ENTRIES);
        }
    }

    /** Deletes the earliest minutes before this one, until about this many blocks are gone. */
    void forgetBefore(long endMinute, int blockLimit) {
        if (earliestMinute >= endMinute) {
            return;
        }
        Map<Long, List<Run>> expired = new LinkedHashMap<>();
        try (ByteStore.Scan scan = store.scan(indexKey(earliestMinute), indexKey(endMinute))) {
            for (int blocks = 0; blocks < blockLimit && scan.hasNext(); ) {
                ByteStore.Item index = scan.next();
                List<Run> runs = parse(index.value());
                earliestMinute = ByteBuffer.wrap(index.key()).getLong(1);
                expired.put(earliestMinute, runs);
                blocks += runs.stream().mapToInt(Run::blocks).sum();
            }
            earliestMinute = scan.hasNext() ? earliestMinute : endMinute;
        }
        expired.forEach((minute, runs) -> {
            delete(minute, runs, 0, 0);
            put(indexKey(minute), NOTHING);
        });
    }

    /** Told of a remembered view or playback. */
    interface ViewVisitor {
        void visit(long fingerprint, long millis);
    }

    /** Visits the views of a stored block. */
    static void forEach(ByteStore.Item block, ViewVisitor visitor) {
        long minuteMillis = ByteBuffer.wrap(block.key()).getLong(1) * LogTime.MINUTE;
        for (ByteBuffer entries = ByteBuffer.wrap(block.value()); entries.hasRemaining(); ) {
            visitor.visit(entries.getLong(), minuteMillis + entries.getChar());
        }
    }

    private void read(long minute, int position, Run run, Fingerprints views) {
        for (int part = 0; part < run.blocks(); part++) {
            byte[] key = blockKey(minute, position, part);
            byte[] cached = cache.get(ByteBuffer.wrap(key));
            ByteBuffer block = ByteBuffer.wrap(cached != null ? cached : stored(key));
            while (block.hasRemaining()) {
                views.add(block.getLong(), block.getChar());
            }
        }
    }

    /** Puts one run in place of those from this position on. */
    private void write(long minute, List<Run> runs, int position, Fingerprints views, int blockEntries) {
        ByteBuffer[] blocks = new ByteBuffer[(views.size() + blockEntries - 1) / blockEntries];
        int[] sizes = new int[blocks.length];
        for (int i = 0; i < views.size(); i++) {
            sizes[Fingerprints.partOf(views.fingerprint(i), blocks.length)]++;
        }
        Arrays.setAll(blocks, part -> ByteBuffer.allocate(sizes[part] * ENTRY_BYTES));
        for (int i = 0; i < views.size(); i++) {
            long fingerprint = views.fingerprint(i);
            blocks[Fingerprints.partOf(fingerprint, blocks.length)]
                    .putLong(fingerprint)
                    .putChar(views.millis(i));
        }
        delete(minute, runs, position, blocks.length);
        for (int part = 0; part < blocks.length; part++) {
            put(blockKey(minute, position, part), blocks[part].array());
        }
        ByteBuffer index = ByteBuffer.allocate((position + 1) * 2 * Integer.BYTES);
        runs.subList(0, position).forEach(run -> index.putInt(run.size()).putInt(run.blocks()));
        put(indexKey(minute), index.putInt(views.size()).putInt(blocks.length).array());
        remember(indexKey(minute), index.array());
        earliestMinute = Math.min(earliestMinute, minute);
    }

    /** Deletes the runs from this position on, except for the first one's blocks that are about to be overwritten. */
    private void delete(long minute, List<Run> runs, int position, int overwritten) {
        for (int run = position; run < runs.size(); run++) {
            for (int part = run == position ? overwritten : 0;
                    part < runs.get(run).blocks();
                    part++) {
                put(blockKey(minute, run, part), NOTHING);
            }
        }
    }

    private List<Run> runs(long minute) {
        return parse(cached(indexKey(minute)));
    }

    private static List<Run> parse(byte[] value) {
        List<Run> runs = new ArrayList<>();
        for (ByteBuffer index = ByteBuffer.wrap(value); index.hasRemaining(); ) {
            runs.add(new Run(index.getInt(), index.getInt()));
        }
        return runs;
    }

    private byte[] cached(byte[] key) {
        byte[] value = cache.get(ByteBuffer.wrap(key));
        if (value == null) {
            value = stored(key);
            remember(key, value);
        }
        return value;
    }

    private void remember(byte[] key, byte[] value) {
        cache.put(ByteBuffer.wrap(key), value);
        cachedBytes += weight(value);
        for (Iterator<byte[]> eldest = cache.values().iterator(); cachedBytes > cacheLimitBytes; eldest.remove()) {
            cachedBytes -= weight(eldest.next());
        }
    }

    private byte[] stored(byte[] key) {
        return Objects.requireNonNullElse(store.get(key), NOTHING);
    }

    /** An empty value deletes the key. */
    private void put(byte[] key, byte[] value) {
        byte[] stale = cache.remove(ByteBuffer.wrap(key));
        cachedBytes -= stale == null ? 0 : weight(stale);
        if (value.length == 0) {
            store.delete(key);
        } else {
            store.put(key, value);
        }
    }

    private static int weight(byte[] value) {
        return value.length + CACHE_ENTRY_OVERHEAD_BYTES;
    }

    private static byte[] indexKey(long minute) {
        return ByteBuffer.allocate(9).put(INDEX).putLong(minute).array();
    }

    private static byte[] blockKey(long minute, int run, int part) {
        return ByteBuffer.allocate(17)
                .put(BLOCK)
                .putLong(minute)
                .putInt(run)
                .putInt(part)
                .array();
    }
}
