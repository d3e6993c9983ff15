package io.podium.micro;

import io.podium.counter.tally.ByteStore;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Keeps nothing, so that a structure pays for packing its state but not for RocksDB. */
final class NoStore implements ByteStore, ByteStore.Scan {
    @Override
    public byte @Nullable [] get(byte[] key) {
        return null;
    }

    @Override
    public void put(byte[] key, byte[] value) {}

    @Override
    public void delete(byte[] key) {}

    @Override
    public Scan scan(byte[] from, byte[] to) {
        return this;
    }

    @Override
    public boolean hasNext() {
        return false;
    }

    @Override
    public Item next() {
        throw new NoSuchElementException();
    }

    @Override
    public void close() {}

    @Override
    public Frozen freeze() {
        throw new UnsupportedOperationException("No benchmark backs up");
    }
}
