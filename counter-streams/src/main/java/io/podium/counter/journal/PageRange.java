package io.podium.counter.journal;

import io.podium.core.VideoId;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Shards;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The pages of some shards that are dated in a span, whether in minutes' buckets or in hours'.
 *
 * @param toMillis exclusive
 * @param shards by their numbers, among them {@link PageKeys#MIXED}
 */
public record PageRange(long fromMillis, long toMillis, BitSet shards) {
    public static final byte[] START = {};

    /** A seek costs about as much as stepping over this many pages, and as reading this many bytes. */
    private static final int PAGES_PER_SEEK = 4;

    private static final int BYTES_PER_PAGE = 256;

    /** Those that may hold these videos. */
    public static PageRange of(long fromMillis, long toMillis, Collection<VideoId> videos) {
        BitSet shards = new BitSet();
        shards.set(PageKeys.MIXED);
        videos.forEach(video -> shards.set(Shards.of(video.hash())));
        return new PageRange(fromMillis, toMillis, shards);
    }

    public void forEach(ByteReader buckets, BiConsumer<byte[], Page> visitor) {
        walk(buckets, START, Long.MAX_VALUE, visitor);
    }

    /**
     * Visits pages with their keys, from the cursor on, until it has read about this many bytes.
     *
     * @return the cursor to go on from, or null after the last page
     */
    public byte @Nullable [] walk(ByteReader buckets, byte[] cursor, long maxBytes, BiConsumer<byte[], Page> visitor) {
        long bytes = 0;
        for (byte kind : new byte[] {PageKeys.HOUR, PageKeys.MINUTE}) {
            byte[] start = PageKeys.start(
                    kind, kind == PageKeys.HOUR ? LogTime.floor(Math.max(0, fromMillis), LogTime.HOUR) : fromMillis);
            byte[] next = Arrays.compareUnsigned(cursor, start) > 0 ? cursor : start;
            for (boolean more = true; more; ) {
                try (ByteStore.Scan scan = buckets.scan(next, PageKeys.start(kind, toMillis))) {
                    for (int passed = 0; passed < PAGES_PER_SEEK && (more = scan.hasNext()); ) {
                        if (bytes >= maxBytes) {
                            return next;
                        }
                        ByteStore.Item item = scan.next();
                        boolean wanted = shards.get(PageKeys.shard(item.key()));
                        if (wanted) {
                            visit(item, visitor);
                        }
                        bytes += BYTES_PER_PAGE + (wanted ? item.value().length : 0);
                        passed = wanted ? 0 : passed + 1;
                        next = wanted ? ByteStore.after(item.key()) : nextWanted(item.key());
                    }
                }
            }
        }
        return null;
    }

    private void visit(ByteStore.Item item, BiConsumer<byte[], Page> visitor) {
        Page page = PageStore.parse(item);
        if (page.getTimeMillis() >= fromMillis && page.getTimeMillis() < toMillis) {
            visitor.accept(item.key(), page);
        }
    }

    private byte[] nextWanted(byte[] key) {
        int shard = shards.nextSetBit(PageKeys.shard(key));
        return shard < 0
                ? PageKeys.start(key[0], PageKeys.time(key) + 1)
                : PageKeys.key(key[0], PageKeys.time(key), shard, PageKeys.COMBINED, 0);
    }
}
