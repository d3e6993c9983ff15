package io.podium.platform.kafka.internals;

import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.state.internals.RocksDBStore;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.DBOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.springframework.util.ReflectionUtils;

/**
 * Kafka Streams' RocksDB store, with scans that fail at a damaged block.
 *
 * <p>A RocksDB iterator that cannot read a block simply ends, and leaves the error in its {@code status()}. Kafka
 * Streams never asks for that, so a damaged bucket would look like a shorter one, and the counts would be wrong for
 * good. No public interface reaches the iterators, so this store swaps its database for one that makes checked ones.
 */
public final class CheckedRocksDbStore extends RocksDBStore {
    public static final String METRICS_SCOPE = "rocksdb";

    private static final Field DATABASE = Objects.requireNonNull(ReflectionUtils.findField(RocksDBStore.class, "db"));

    private final Consumer<Path> beforeOpen;
    private final Set<StoreSnapshot> snapshots = ConcurrentHashMap.newKeySet();

    /** Tells {@code beforeOpen} its folder each time that it is about to open it. */
    public CheckedRocksDbStore(String name, Consumer<Path> beforeOpen) {
        super(name, METRICS_SCOPE);
        this.beforeOpen = beforeOpen;
    }

    @Override
    protected List<ColumnFamilyHandle> openRocksDB(
            DBOptions options, ColumnFamilyDescriptor data, ColumnFamilyDescriptor... others) {
        beforeOpen.accept(dbDir.toPath());
        List<ColumnFamilyHandle> families = super.openRocksDB(options, data, others);
        ReflectionUtils.makeAccessible(DATABASE);
        RocksDB opened = (RocksDB) Objects.requireNonNull(ReflectionUtils.getField(DATABASE, this));
        ReflectionUtils.setField(DATABASE, this, checked(opened));
        return families;
    }

    /** Kafka Streams shows nobody its transaction's writes but through the store, where they go on changing. */
    @SuppressWarnings("unchecked")
    synchronized StoreSnapshot takeSnapshot() {
        var writes = (NavigableMap<Bytes, Optional<byte[]>>)
                fieldOf(fieldOf(fieldOf(this, "dbAccessor"), "buffer"), "pendingWrites");
        StoreSnapshot snapshot =
                new StoreSnapshot((RocksDB) fieldOf(this, "db"), new TreeMap<>(writes), snapshots::remove);
        snapshots.add(snapshot);
        return snapshot;
    }

    private static Object fieldOf(Object owner, String name) {
        Field field = Objects.requireNonNull(ReflectionUtils.findField(owner.getClass(), name));
        ReflectionUtils.makeAccessible(field);
        return Objects.requireNonNull(ReflectionUtils.getField(field, owner));
    }

    @Override
    public synchronized void close() {
        snapshots.forEach(StoreSnapshot::close);
        super.close();
    }

    /** A second handle on the same native database. The first still owns it. */
    private RocksDB checked(RocksDB database) {
        return new RocksDB(database.getNativeHandle()) {
            @Override
            public ColumnFamilyHandle getDefaultColumnFamily() {
                return database.getDefaultColumnFamily();
            }

            @Override
            public RocksIterator newIterator(ColumnFamilyHandle family) {
                return checked(database, database.newIterator(family));
            }

            @Override
            public RocksIterator newIterator(ColumnFamilyHandle family, ReadOptions options) {
                return checked(database, database.newIterator(family, options));
            }

            @Override
            public void close() {
                disOwnNativeHandle();
                database.close();
            }
        };
    }

    private RocksIterator checked(RocksDB database, RocksIterator iterator) {
        return new RocksIterator(database, iterator.getNativeHandle()) {
            @Override
            public boolean isValid() {
                if (iterator.isValid()) {
                    return true;
                }
                try {
                    iterator.status();
                    return false;
                } catch (RocksDBException e) {
                    throw new ProcessorStateException("Cannot scan the store in " + dbDir, e);
                }
            }

            @Override
            protected void disposeInternal() {
                iterator.close();
            }
        };
    }
}
