package io.podium.news.api.reader;

import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.news.api.share.GuardedDatabase;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.db.ReadFilterTable;
import io.podium.news.common.proto.NewsProto.Card;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The stories that each reader has read: a Bloom filter of 2 KiB for each fortnight, of which the last two are asked.
 *
 * <p>A read story is never shown again in that time. An unread one is withheld by mistake once in 100,000 times after 500
 * stories in a fortnight, and once in 100 after 1,700.
 */
public final class ReadFilters {
    private static final int BITS = 16_384;
    private static final int HASHES = 7;
    private static final Duration GENERATION = Duration.ofDays(14);

    private final GuardedDatabase queries;
    private final SharedStore store;
    private final AtomicLong sweptFortnight = new AtomicLong();
    private final Clock clock;

    public ReadFilters(GuardedDatabase queries, SharedStore store, Clock clock) {
        this.queries = queries;
        this.store = store;
        this.clock = clock;
    }

    /** Whether the reader has read a story, under its id or one that it had before a merge. */
    Predicate<Card> of(String reader) {
        Map<Long, byte[]> stored = stored(reader);
        Collection<byte[]> filters = (stored.isEmpty() ? movedFromRedis(reader) : stored).values();
        return card -> {
            for (byte[] filter : filters) {
                if (holds(filter, card)) {
                    return true;
                }
            }
            return false;
        };
    }

    private Map<Long, byte[]> stored(String reader) {
        long fortnight = fortnight();
        if (sweptFortnight.get() < fortnight) {
            queries.transaction(database -> database.readFilters().deleteBefore(fortnight - 1));
            sweptFortnight.set(fortnight);
        }
        return queries.run(database -> database.readFilters().since(reader, fortnight - 1));
    }

    /** Release 0.1.0 kept the same filters in Redis alone. A reader's are moved when they first come back. */
    private Map<Long, byte[]> movedFromRedis(String reader) {
        Map<Long, byte[]> filters = new HashMap<>();
        long now = fortnight();
        LongStream.of(now - 1, now)
                .forEach(
                        fortnight -> store.get(key(reader, fortnight)).ifPresent(bits -> filters.put(fortnight, bits)));
        if (!filters.isEmpty()) {
            queries.transaction(database ->
                    filters.forEach((fortnight, bits) -> database.readFilters().insert(reader, fortnight, bits)));
            filters.keySet().forEach(fortnight -> store.delete(key(reader, fortnight)));
        }
        return filters;
    }

    /** Call it in a transaction that holds the lock of the reader's row. */
    void add(ReadFilterTable table, String reader, Collection<Long> stories) {
        long fortnight = fortnight();
        byte[] filter = Arrays.copyOf(table.since(reader, fortnight).getOrDefault(fortnight, new byte[0]), BITS / 8);
        stories.stream()
                .flatMapToInt(story -> IntStream.range(0, HASHES).map(i -> bit(story, i)))
                .forEach(bit -> filter[bit / 8] |= (byte) (0x80 >> (bit % 8)));
        table.put(reader, fortnight, filter);
    }

    /** A filter in Redis that is no longer asked may not have expired yet. */
    void erase(String reader) {
        queries.transaction(database -> database.readFilters().deleteOf(reader));
        LongStream.rangeClosed(fortnight() - 2, fortnight()).forEach(fortnight -> store.delete(key(reader, fortnight)));
    }

    private static boolean holds(byte[] filter, Card card) {
        for (int i = 0; i < card.getFormerIdsCount(); i++) {
            if (holds(filter, card.getFormerIds(i))) {
                return true;
            }
        }
        return holds(filter, card.getId());
    }

    private static boolean holds(byte[] filter, long story) {
        for (int i = 0; i < HASHES; i++) {
            int bit = bit(story, i);
            if (bit / 8 >= filter.length || (filter[bit / 8] & (0x80 >> (bit % 8))) == 0) {
                return false;
            }
        }
        return true;
    }

    private static int bit(long story, int hash) {
        return Hashing.komihash5_0().hashLongLongToInt(story, hash) & (BITS - 1);
    }

    private long fortnight() {
        return clock.millis() / GENERATION.toMillis();
    }

    private static String key(String reader, long fortnight) {
        return "read:" + reader + ":" + fortnight;
    }
}
