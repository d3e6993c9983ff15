package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.PageWriter;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the active videos' totals in memory, within a budget, and writes them behind.
 *
 * <p>Writing a video's record costs about twenty times as much as changing it in memory. So a large batch of changes goes
 * to the {@link TotalsJournal journal} as a few packed pages, and a shard's records are written only once its journal has
 * grown as costly as they are. That bounds both the work of a restart and the bytes written.
 *
 * <p>The invariant: a video whose record is behind, or that has none yet, is in memory and in the journal. So a walk over
 * all videos needs one of those two besides the records.
 */
final class TotalsCache {

    /** Storing a record costs about as much as this many bytes more would. */
    private static final int RECORD_OVERHEAD_BYTES = 200;

    private final ByteStore store;
    private final ActiveTable table;
    private final TotalsJournal journal;
    private final long budgetBytes;
    private final long[] checkpointCosts = new long[Shards.COUNT];

    /** The shards that have every one of their videos in memory. Asking the store for a new video costs more than counting it. */
    private final BitSet wholeShards = new BitSet();

    private long heapBytes;
    private int recoveredShards;
    private int nextShard;

    TotalsCache(ByteStore store, ActiveTable table, long budgetBytes) {
        this.store = store;
        this.table = table;
        this.journal = new TotalsJournal(store);
        this.budgetBytes = budgetBytes;
    }

    boolean isRecovered() {
        return recoveredShards == Shards.COUNT;
    }

    /** Replays the journals of some shards, until about this many videos have been loaded. */
    void recover(int videoLimit) {
        for (int loaded = 0; loaded < videoLimit && !isRecovered(); recoveredShards++) {
            ActiveTable.Shard shard = table.shard(recoveredShards);
            long checkpoint = TotalsJournal.checkpointOf(store, recoveredShards);
            try (ByteStore.Scan records =
                    store.scan(TotalsKeys.beforeShard(recoveredShards), TotalsKeys.beforeShard(recoveredShards + 1))) {
                wholeShards.set(recoveredShards, !records.hasNext());
            }
            Map<VideoId, ActiveVideo> replayed = journal.replay(recoveredShards, checkpoint, this::recordOfInactive);
            synchronized (shard) {
                replayed.forEach((video, active) -> {
                    shard.videos.put(video.hash(), active);
                    heapBytes += active.heapBytes();
                    markDirty(video, active);
                });
                shard.checkpoint = checkpoint;
            }
            loaded += replayed.size();
        }
    }

    /** The video's totals, which must not be changed. It does not become active by this. */
    private ActiveVideo peek(VideoId video, Supplier<byte @Nullable []> record) {
        ActiveVideo active = table.shardOf(video).find(video);
        return active != null ? active : new ActiveVideo(video, ByteStore.parse(VideoTotals.parser(), record.get()));
    }

    ActiveVideo peek(VideoId video) {
        return peek(video, () -> recordOfInactive(video));
    }

    private byte @Nullable [] recordOfInactive(VideoId video) {
        return wholeShards.get(Shards.of(video.hash())) ? null : store.get(TotalsKeys.of(video));
    }

    /** Visits about this many videos, from that key on and before that shard. Returns the key to go on from, or null after the last video. */
    byte @Nullable [] walk(byte[] from, int endShard, int videos, BiConsumer<VideoId, ActiveVideo> visitor) {
        byte[] cursor = from;
        for (int visited = 0, shard = TotalsKeys.shardOf(from); shard < endShard; shard++) {
            if (visited >= videos) {
                return cursor;
            }
            byte[] start = cursor;
            try (ByteStore.Scan records = store.scan(start, TotalsKeys.beforeShard(shard + 1))) {
                for (; visited < videos && records.hasNext(); visited++) {
                    ByteStore.Item record = records.next();
                    VideoId video = TotalsKeys.video(record.key());
                    visitor.accept(video, peek(video, record::value));
                    cursor = ByteStore.after(record.key());
                }
                cursor = records.hasNext() ? cursor : TotalsKeys.beforeShard(shard + 1);
            }
            visited += walkUnrecorded(table.shard(shard), start, cursor, visitor);
            if (TotalsKeys.shardOf(cursor) == shard) {
                return cursor;
            }
        }
        return null;
    }

    private static int walkUnrecorded(
            ActiveTable.Shard shard, byte[] from, byte[] to, BiConsumer<VideoId, ActiveVideo> visitor) {
        int visited = 0;
        for (Long2ObjectMap.Entry<ActiveVideo> entry : Long2ObjectMaps.fastIterable(shard.videos)) {
            if (!entry.getValue().recorded) {
                VideoId video = entry.getValue().video(entry.getLongKey());
                byte[] key = TotalsKeys.of(video);
                if (Arrays.compareUnsigned(key, from) >= 0 && Arrays.compareUnsigned(key, to) < 0) {
                    visitor.accept(video, entry.getValue());
                    visited++;
                }
            }
        }
        return visited;
    }

    /** Changes one video and writes its record at once. It does not become active by this, so an import pushes nothing out. */
    void writeThrough(VideoId video, Consumer<ActiveVideo> change) {
        ActiveTable.Shard shard = table.shardOf(video);
        ActiveVideo active = peek(video);
        int before = active.heapBytes();
        synchronized (shard) {
            change.accept(active);
        }
        heapBytes += shard.find(video) == null ? 0 : active.heapBytes() - before;
        write(video, active);
    }

    /** Told to apply one video's cells to its totals. */
    interface Update {
        void apply(VideoId video, ActiveVideo totals, Cells cells);
    }

    /** Changes every video of the tally. A small one is written through, so that a quiet site has no journal at all. */
    void update(Tally changes, Cells scratch, boolean small, Update update) {
        PageWriter deferred = new PageWriter(0, journal::append);
        changes.forEach(scratch, table::prefetch, (index, cells) -> {
            VideoId video = changes.video(index);
            ActiveTable.Shard shard = table.shardOf(video);
            ActiveVideo active = shard.find(video);

            boolean loaded = active == null;
            if (active == null) {
                active = peek(video);
            }
            int before = loaded ? 0 : active.heapBytes();
            boolean kept;
            synchronized (shard) {
                kept = !loaded || shard.videos.putIfAbsent(video.hash(), active) == null;
                update.apply(video, active, cells);
            }
            active.busy = !loaded;
            heapBytes += kept ? active.heapBytes() - before : 0;
            if (!small && kept) {
                markDirty(video, active);
                deferred.add(Shards.of(video.hash()), changes, index, cells);
            } else {
                write(video, active);
            }
        });
        deferred.finish();
        tend(small);
    }

    private void markDirty(VideoId video, ActiveVideo active) {
        if (!active.dirty) {
            active.dirty = true;
            checkpointCosts[Shards.of(video.hash())] += RECORD_OVERHEAD_BYTES + active.bytes.length;
        }
    }

    /** Shards take turns, so checkpoints are spread over time. When traffic has ebbed, the journal is cleared whatever it costs. */
    private void tend(boolean quiet) {
        for (int turns = 0; turns < Shards.COUNT; turns++) {
            int shard = (nextShard + turns) % Shards.COUNT;
            if (journal.bytes(shard) > (quiet ? 0 : checkpointCosts[shard])) {
                checkpoint(shard, false);
                break;
            }
        }
        for (int turns = 0; heapBytes > budgetBytes && turns < 2 * Shards.COUNT; turns++) {
            checkpoint(nextShard, true);
        }
    }

    /** To shrink, a shard lets go of the videos that were not busy, and the others must prove themselves again. */
    private void checkpoint(int number, boolean shrink) {
        nextShard = (number + 1) % Shards.COUNT;
        ActiveTable.Shard shard = table.shard(number);
        if (shard.videos.isEmpty() && journal.bytes(number) == 0) {
            return;
        }
        for (Long2ObjectMap.Entry<ActiveVideo> entry : Long2ObjectMaps.fastIterable(shard.videos)) {
            if (entry.getValue().dirty) {
                write(entry.getValue().video(entry.getLongKey()), entry.getValue());
            }
        }
        checkpointCosts[number] = 0;
        synchronized (shard) {
            shard.checkpoint = journal.truncate(number);
            for (Iterator<ActiveVideo> videos = shard.videos.values().iterator(); shrink && videos.hasNext(); ) {
                ActiveVideo active = videos.next();
                if (!active.busy) {
                    heapBytes -= active.heapBytes();
                    videos.remove();
                }
                active.busy = false;
            }
        }
        wholeShards.set(number, wholeShards.get(number) && !shrink);
    }

    private void write(VideoId video, ActiveVideo active) {
        VideoTotals.Builder totals = active.toTotals();
        active.dirty = false;
        active.recorded = !totals.getCounts().isEmpty() || active.hasMoreThanCounts();
        if (table.shardOf(video).find(video) == null) {
            wholeShards.clear(Shards.of(video.hash()));
        }
        if (!active.recorded) {
            store.delete(TotalsKeys.of(video));
        } else {
            store.put(
                    TotalsKeys.of(video),
                    totals.setJournalPosition(journal.position()).build().toByteArray());
        }
    }
}
