package io.podium.platform.lists;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListStore;
import io.podium.core.list.TopKList;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Keeps lists in Redis: standalone, behind sentinels, or a cluster.
 *
 * <pre>
 * podium:list:{1h:VN}                the pointer: the current version's `to`, in epoch milliseconds
 * podium:list:{1h:VN}:1799143530000  that version, a Protobuf TopKList
 * </pre>
 *
 * The braces put a list's keys in one cluster slot, so one script can write the version and move the pointer. A crash
 * cannot fall between those steps, and a writer that was paused cannot move the pointer back. A script may touch only the
 * keys that it is given, so the version before is deleted afterwards. If that is missed, it expires.
 */
public final class RedisListStore implements ListStore, AutoCloseable {
    // The script is sent whole. It is small beside a list, and a new or restarted server needs no preparation.
    private static final String PUT = """
            local held = redis.call('GET', KEYS[1])
            local to = tonumber(held) or -math.huge
            if to > tonumber(ARGV[1]) and to <= tonumber(ARGV[4]) then return false end
            redis.call('SET', KEYS[2], ARGV[2], 'PX', ARGV[3])
            redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[3])
            return held ~= ARGV[1] and held
            """;

    private final String namespace;
    private final byte[] lifetimeMillis;
    private final RedisLink link;

    /** Returns at once, whether or not Redis is up. */
    public RedisListStore(String namespace, RedisSettings settings) {
        this.namespace = namespace;
        this.lifetimeMillis = digits(settings.listLifetime().toMillis());
        this.link = new RedisLink(settings);
    }

    @Override
    public CompletableFuture<Void> put(TopKList list) {
        long toMillis = list.to().toEpochMilli();
        String pointer = pointer(list.key());
        String[] keys = {pointer, pointer + ":" + toMillis};
        byte[] value = list.encode();
        byte[] future = digits(Instant.now().plus(TopKList.MAX_LEAD).toEpochMilli());
        return link.<Long>send(redis -> redis.<byte[]>eval(
                                PUT, ScriptOutputType.VALUE, keys, digits(toMillis), value, lifetimeMillis, future)
                        .thenCompose(replaced ->
                                replaced == null ? completedFuture(0L) : redis.del(version(pointer, replaced))))
                .thenAccept(deleted -> {});
    }

    @Override
    public CompletableFuture<Optional<TopKList>> get(ListKey key) {
        return link.send(redis -> current(redis, pointer(key), new byte[0]))
                .thenApply(value -> value.map(bytes -> decode(key, bytes)));
    }

    /** A version may be replaced between the two reads. It is lost only if the pointer still names it. */
    private static CompletionStage<Optional<byte[]>> current(
            RedisClusterAsyncCommands<String, byte[]> redis, String pointer, byte[] missing) {
        return redis.get(pointer)
                .thenCompose(held -> held == null || Arrays.equals(held, missing)
                        ? completedFuture(Optional.empty())
                        : redis.get(version(pointer, held))
                                .thenCompose(value -> value == null
                                        ? current(redis, pointer, held)
                                        : completedFuture(Optional.of(value))));
    }

    private static String version(String pointer, byte[] to) {
        return pointer + ":" + new String(to, US_ASCII);
    }

    /** Most lists do not change in a given second, and together they are megabytes. */
    @Override
    public Duration renewalInterval() {
        return Duration.ofSeconds(5);
    }

    private TopKList decode(ListKey key, byte[] value) {
        TopKList list = TopKList.decode(value);
        // Protobuf reads even no bytes as a message, which would pass for an empty list.
        if (value.length == 0 || !list.key().equals(key)) {
            throw new IllegalArgumentException(pointer(key) + " points to something other than its list");
        }
        return list;
    }

    private String pointer(ListKey key) {
        return namespace + ":list:{" + key + "}";
    }

    private static byte[] digits(long number) {
        return Long.toString(number).getBytes(US_ASCII);
    }

    @Override
    public void close() {
        link.close();
    }
}
