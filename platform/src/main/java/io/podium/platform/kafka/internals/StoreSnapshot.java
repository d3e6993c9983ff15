package io.podium.platform.kafka.internals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.state.internals.WrappedStateStore;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Snapshot;

/**
 * A store as it was at one moment, for any thread to read: RocksDB's snapshot of what was committed, under a copy of what
 * was not. Reading fails once the store has closed. No native iterator outlives a call, so closing never has to wait long.
 */
public final class StoreSnapshot implements AutoCloseable {
    private static final int BATCH_ITEMS = 512;
    private static final int BATCH_BYTES = 1 << 20;

    private final RocksDB database;
    private final NavigableMap<Bytes, Optional<byte[]>> uncommitted;
    private final Snapshot committed;
    private final ReadOptions options;
    private final Consumer<StoreSnapshot> onClose;
    private boolean closed;

    StoreSnapshot(
            RocksDB database, NavigableMap<Bytes, Optional<byte[]>> uncommitted, Consumer<StoreSnapshot> onClose) {
        this.database = database;
        this.uncommitted = uncommitted;
        this.committed = database.getSnapshot();
        // One pass over everything must not push what counting needs out of the cache.
        this.options = new ReadOptions().setSnapshot(committed).setFillCache(false);
        this.onClose = onClose;
    }

    /** Call it on the thread that writes to the store, which must be a {@link CheckedRocksDbStore} under its wrappers. */
    public static StoreSnapshot of(StateStore store) {
        return store instanceof WrappedStateStore<?, ?, ?> wrapper
                ? of(wrapper.wrapped())
                : ((CheckedRocksDbStore) store).takeSnapshot();
    }

    public synchronized byte @Nullable [] get(byte[] key) {
        requireOpen();
        Bytes wrapped = Bytes.wrap(key);
        try {
            return uncommitted.containsKey(wrapped)
                    ? Objects.requireNonNull(uncommitted.get(wrapped)).orElse(null)
                    : database.get(options, key);
        } catch (RocksDBException e) {
            throw new ProcessorStateException("Cannot read a snapshot", e);
        }
    }

    /** Some of the first items from one key to before another, in order; none only if there are none. */
    public synchronized List<Map.Entry<byte[], byte[]>> firstOf(byte[] from, byte[] to) {
        requireOpen();
        List<Map.Entry<byte[], byte[]>> items = new ArrayList<>();
        if (Arrays.compareUnsigned(from, to) >= 0) {
            return items;
        }
        NavigableMap<Bytes, Optional<byte[]>> changes =
                uncommitted.subMap(Bytes.wrap(from), true, Bytes.wrap(to), false);
        Map.Entry<Bytes, Optional<byte[]>> change = changes.firstEntry();
        try (RocksIterator stored = database.newIterator(database.getDefaultColumnFamily(), options)) {
            stored.seek(from);
            for (int bytes = 0; items.size() < BATCH_ITEMS && bytes < BATCH_BYTES; ) {
                byte[] key = stored.isValid() ? stored.key() : to;
                int order = Arrays.compareUnsigned(
                        key, change == null ? to : change.getKey().get());
                byte[] value;
                if (order < 0) {
                    value = stored.value();
                } else if (change == null) {
                    break;
                } else {
                    key = change.getKey().get();
                    value = change.getValue().orElse(null);
                    change = changes.higherEntry(change.getKey());
                }
                if (order <= 0) {
                    stored.next();
                }
                if (value != null) {
                    items.add(Map.entry(key, value));
                    bytes += value.length;
                }
            }
        }
        return items;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The snapshot's store has closed");
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            options.close();
            database.releaseSnapshot(committed);
            onClose.accept(this);
        }
    }
}
