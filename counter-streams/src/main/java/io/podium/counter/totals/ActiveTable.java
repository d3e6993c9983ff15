package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Shards;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One partition's videos in memory, by shard. The stream thread changes it, and queries read it from their own threads;
 * whoever touches a shard or its videos holds that shard's lock.
 */
public final class ActiveTable {

    /** Videos are found by hash alone. Of two with the same hash, only the first is ever in the table. */
    static final class Shard {

        final Long2ObjectOpenHashMap<ActiveVideo> videos = new Long2ObjectOpenHashMap<>(2);
        /** The journal position of its last checkpoint, or -1 until it has been recovered. */
        long checkpoint = -1;

        @Nullable
        ActiveVideo find(VideoId video) {
            ActiveVideo active = videos.get(video.hash());
            return active != null && active.is(video) ? active : null;
        }
    }

    private final List<Shard> shards =
            Stream.generate(Shard::new).limit(Shards.COUNT).toList();

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
    private int prefetched;

    /** Rises before each change to the counts or the days. While it equals the committed one, so does all of this table. */
    private final AtomicLong version = new AtomicLong();

    private final RecentChanges recent = new RecentChanges();

    public AtomicLong version() {
        return version;
    }

    public RecentChanges recent() {
        return recent;
    }

    /** Whether another video has its place, so that its latest counts are neither here nor committed. */
    public boolean isShadowed(VideoId video) {
        Shard shard = shardOf(video);
        synchronized (shard) {
            return shard.videos.containsKey(video.hash()) && shard.find(video) == null;
        }
    }

    Shard shard(int number) {
        return shards.get(number);
    }

    Shard shardOf(VideoId video) {
        return shards.get(Shards.of(video.hash()));
    }

    /**
     * Brings these videos into the processor's cache. Nothing here depends on what is read, so the misses overlap, where
     * changing the videos would wait for each in turn.
     */
    void prefetch(long[] hashes) {
        ActiveVideo[] found = new ActiveVideo[hashes.length];
        for (int i = 0; i < hashes.length; i++) {
            found[i] = shards.get(Shards.of(hashes[i])).videos.get(hashes[i]);
        }
        for (ActiveVideo video : found) {
            prefetched += video == null ? 0 : video.bytes[0] + video.facets().labelCount();
        }
    }

    /**
     * The video's totals without reading the journal, or empty if they cannot be had so.
     *
     * <p>What is in memory may be a moment ahead of the last commit. It is true all the same: it follows from committed
     * input alone, so work that is redone after a crash comes to the same counts.
     */
    public Optional<VideoTotals> totalsOf(VideoId video, ByteReader committed) {
        Shard shard = shardOf(video);
        long checkpoint;
        synchronized (shard) {
            ActiveVideo active = shard.find(video);
            checkpoint = shard.checkpoint;
            if (active != null && checkpoint >= 0) {
                return Optional.of(active.toTotals().build());
            }
        }
        // A video leaves only in a checkpoint. Once that is committed, its record is whole.
        return TotalsJournal.checkpointOf(committed, Shards.of(video.hash())) == checkpoint
                ? Optional.of(ByteStore.parse(VideoTotals.parser(), committed.get(TotalsKeys.of(video))))
                : Optional.empty();
    }
}
