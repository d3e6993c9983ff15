package io.podium.counter.sim;

import io.podium.counter.tally.ByteStore;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A store in memory that counts how it is used. Writing during a scan throws. */
public final class MapStore implements ByteStore, ByteStore.Frozen {
    private final NavigableMap<byte[], byte[]> items = new TreeMap<>(Arrays::compareUnsigned);
    private long accesses;
    private int largestValue;

    @Override
    public byte[] get(byte[] key) {
        accesses++;
        return items.get(key);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        accesses++;
        largestValue = Math.max(largestValue, value.length);
        items.put(key, value);
    }

    @Override
    public void delete(byte[] key) {
        accesses++;
        items.remove(key);
    }

    @Override
    public Scan scan(byte[] from, byte[] to) {
        Iterator<Map.Entry<byte[], byte[]>> range = items.subMap(Arrays.compareUnsigned(from, to) < 0 ? from : to, to)
                .entrySet()
                .iterator();
        return new Scan() {
            @Override
            public boolean hasNext() {
                return range.hasNext();
            }

            @Override
            public Item next() {
                accesses++;
                Map.Entry<byte[], byte[]> entry = range.next();
                return new Item(entry.getKey(), entry.getValue());
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Frozen freeze() {
        MapStore copy = new MapStore();
        copy.items.putAll(items);
        return copy;
    }

    @Override
    public void close() {}

    public int size() {
        return items.size();
    }

    /** Items read, written or deleted so far. */
    public long accesses() {
        return accesses;
    }

    public int largestValue() {
        return largestValue;
    }
}
