package io.podium.news.api.share;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.google.protobuf.ByteString;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** For a single process. Past its size, the least used values go first. */
public final class MemorySharedStore implements SharedStore {
    private static final long MAX_BYTES = 128 << 20;
    private static final int ENTRY_BYTES = 200;

    private record Value(ByteString bytes, Duration lifetime) {}

    private final Map<String, Value> values = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((String key, Value value) -> ENTRY_BYTES + value.bytes().size())
            .expireAfter(Expiry.writing((String key, Value value) -> value.lifetime()))
            .build()
            .asMap();

    @Override
    public Optional<byte[]> get(String key) {
        return Optional.ofNullable(values.get(key)).map(value -> value.bytes().toByteArray());
    }

    @Override
    public void put(String key, byte[] value, Duration lifetime) {
        values.put(key, new Value(ByteString.copyFrom(value), lifetime));
    }

    @Override
    public boolean claim(String key, Duration lifetime) {
        return values.putIfAbsent(key, new Value(ByteString.EMPTY, lifetime)) == null;
    }

    @Override
    public void delete(String key) {
        values.remove(key);
    }

    @Override
    public void close() {
        values.clear();
    }
}
