package io.podium.news.api.reader;

import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.proto.NewsProto.Card;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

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

    private final SharedStore store;
    private final Clock clock;

    public ReadFilters(SharedStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** Whether the reader has read a story, under its id or one that it had before a merge. */
    Predicate<Card> of(String reader) {
        List<byte[]> filters = store.getAll(List.of(key(reader, 0), key(reader, 1)));
        return card -> {
            for (byte[] filter : filters) {
                if (holds(filter, card)) {
                    return true;
                }
            }
            return false;
        };
    }

    void add(String reader, Collection<Long> stories) {
        int[] bits = stories.stream()
                .flatMapToInt(story -> IntStream.range(0, HASHES).map(i -> bit(story, i)))
                .toArray();
        store.setBits(key(reader, 0), bits, GENERATION.multipliedBy(2));
    }

    /** A filter that is no longer asked may not have expired yet. */
    void erase(String reader) {
        IntStream.rangeClosed(-1, 2).forEach(age -> store.delete(key(reader, age)));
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

    private String key(String reader, int age) {
        return "read:" + reader + ":" + (clock.millis() / GENERATION.toMillis() - age);
    }
}
