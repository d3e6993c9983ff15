package io.podium.counter.tally;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reading half of a {@link ByteStore}. */
public interface ByteReader {

    byte @Nullable [] get(byte[] key);

    /** The items from the first key, inclusive, to the second, exclusive; none if the first is not the smaller. */
    ByteStore.Scan scan(byte[] from, byte[] to);

    /** Visits the items of a {@link #scan}. The visitor must not write to the store. */
    default void forEach(byte[] from, byte[] to, Consumer<ByteStore.Item> visitor) {
        try (ByteStore.Scan scan = scan(from, to)) {
            scan.forEachRemaining(visitor);
        }
    }

    /** The first items of a {@link #scan}. */
    default List<ByteStore.Item> first(int most, byte[] from, byte[] to) {
        List<ByteStore.Item> items = new ArrayList<>();
        try (ByteStore.Scan scan = scan(from, to)) {
            while (items.size() < most && scan.hasNext()) {
                items.add(scan.next());
            }
        }
        return items;
    }
}
