package io.podium.counter.streams;

import io.podium.counter.tally.ByteStore;
import io.podium.platform.kafka.internals.StoreSnapshot;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** A Kafka Streams state store as a {@link ByteStore}. */
record StreamsStore(KeyValueStore<Bytes, byte[]> store) implements ByteStore {
    static ByteStore of(ProcessingContext context, String name) {
        return new StreamsStore(context.getStateStore(name));
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return store.get(Bytes.wrap(key));
    }

    @Override
    public void put(byte[] key, byte[] value) {
        store.put(Bytes.wrap(key), value);
    }

    /** The store's own delete first reads the old value. */
    @Override
    public void delete(byte[] key) {
        store.put(Bytes.wrap(key), null);
    }

    @Override
    public Scan scan(byte[] from, byte[] to) {
        return new StreamsReader(store).scan(from, to);
    }

    @Override
    public Frozen freeze() {
        return new FrozenStore(StoreSnapshot.of(store));
    }
}
