package io.podium.counter.streams;

import io.podium.counter.tally.ByteStore;
import io.podium.platform.kafka.internals.StoreSnapshot;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A snapshot of a state store, as a {@link ByteReader}. */
record FrozenStore(StoreSnapshot snapshot) implements ByteStore.Frozen {
    @Override
    public byte @Nullable [] get(byte[] key) {
        return snapshot.get(key);
    }

    @Override
    public ByteStore.Scan scan(byte[] from, byte[] to) {
        return new ByteStore.Scan() {
            private byte[] cursor = from;
            private Iterator<Map.Entry<byte[], byte[]>> batch = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                if (!batch.hasNext()) {
                    batch = snapshot.firstOf(cursor, to).iterator();
                }
                return batch.hasNext();
            }

            @Override
            public ByteStore.Item next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Map.Entry<byte[], byte[]> item = batch.next();
                cursor = batch.hasNext() ? cursor : ByteStore.after(item.getKey());
                return new ByteStore.Item(item.getKey(), item.getValue());
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        snapshot.close();
    }
}
