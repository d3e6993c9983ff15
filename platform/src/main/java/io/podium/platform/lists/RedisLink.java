package io.podium.platform.lists;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.podium.platform.WarningThrottle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * The connection to Redis: made in the background, and made again when it breaks. No call blocks.
 *
 * <p>Lettuce reconnects only when a socket closes. A frozen primary keeps its socket open, and so may one that has been
 * demoted. So a connection to a single primary is given up at its first timeout or {@code READONLY}, and the next one
 * asks the sentinels, or DNS, where the primary is now. A cluster's connection follows the topology by itself.
 */
public final class RedisLink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RedisLink.class);
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    private static final long CONNECT_PAUSE_NANOS = MILLISECONDS.toNanos(500);

    private record Connection(
            StatefulConnection<String, byte[]> channel,
            RedisClusterAsyncCommands<String, byte[]> commands,
            AtomicBoolean givenUp) {}

    private final RedisAddress address;
    private final Duration timeout;
    private final ClientResources resources;
    private final AbstractRedisClient client;
    private final Supplier<CompletionStage<Connection>> connector;
    private final Semaphore inFlight = new Semaphore(RedisClients.MAX_COMMANDS_IN_FLIGHT);
    private final WarningThrottle warnings = new WarningThrottle();
    private final AtomicBoolean warned = new AtomicBoolean();

    private CompletableFuture<Connection> attempt;
    private long attemptedAtNanos;
    private volatile boolean closed;

    public RedisLink(RedisSettings settings) {
        address = RedisAddress.parse(settings.url());
        timeout = settings.timeout();
        List<RedisURI> uris = address.toUris(settings);
        ClientOptions options = RedisClients.options(settings);
        resources = ClientResources.builder()
                .reconnectDelay(Delay.constant(Duration.ofSeconds(1)))
                .build();
        if (isCluster()) {
            RedisClusterClient cluster = RedisClients.cluster(resources, options, uris);
            client = cluster;
            connector = () -> cluster.refreshPartitionsAsync()
                    .thenCompose(known -> cluster.connectAsync(CODEC))
                    .thenApply(channel -> new Connection(channel, channel.async(), new AtomicBoolean()));
        } else {
            RedisClient single = RedisClients.single(resources, options);
            client = single;
            connector = () -> single.connectAsync(CODEC, uris.get(0))
                    .thenApply(channel -> new Connection(channel, channel.async(), new AtomicBoolean()));
        }
        attempt = connect();
    }

    /** Sends one command. The future ends within the timeout. */
    public <T> CompletableFuture<T> send(
            Function<RedisClusterAsyncCommands<String, byte[]>, CompletionStage<T>> command) {
        if (closed) {
            return CompletableFuture.failedFuture(new RedisException("The list store is closed"));
        }
        if (!inFlight.tryAcquire()) {
            return CompletableFuture.failedFuture(new RedisException("Too many commands are waiting for Redis"));
        }
        return connection()
                .thenCompose(connection -> command.apply(connection.commands())
                        .whenComplete((answer, failure) -> giveUpIfUseless(connection, failure)))
                .whenComplete((answer, failure) -> inFlight.release())
                .copy()
                .orTimeout(timeout.toMillis(), MILLISECONDS)
                .whenComplete((answer, failure) -> report(failure));
    }

    private boolean isCluster() {
        return address.mode() == RedisAddress.Mode.CLUSTER;
    }

    private synchronized CompletableFuture<Connection> connection() {
        if (attempt.isDone() && System.nanoTime() - attemptedAtNanos >= CONNECT_PAUSE_NANOS) {
            if (attempt.isCompletedExceptionally()) {
                attempt = connect();
            } else if (!isCluster() && !attempt.join().channel().isOpen()) {
                giveUp(attempt.join());
                attempt = connect();
            }
        }
        return attempt;
    }

    private synchronized Optional<Connection> established() {
        return attempt.isDone() && !attempt.isCompletedExceptionally() ? Optional.of(attempt.join()) : Optional.empty();
    }

    private CompletableFuture<Connection> connect() {
        attemptedAtNanos = System.nanoTime();
        // On Lettuce's own threads, because setting up TLS and DNS reads files and the caller may be an event loop.
        return CompletableFuture.supplyAsync(connector, resources.eventExecutorGroup())
                .thenCompose(Function.identity());
    }

    private void giveUpIfUseless(Connection connection, @Nullable Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        // Redis 6 wraps it in a script's error, which Lettuce does not look into.
        boolean demoted = cause instanceof RedisCommandExecutionException
                && String.valueOf(cause.getMessage()).contains("READONLY");
        if (!isCluster() && (demoted || cause instanceof RedisCommandTimeoutException)) {
            giveUp(connection);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a broken connection to close.
    private static void giveUp(Connection connection) {
        if (connection.givenUp().compareAndSet(false, true)) {
            connection.channel().closeAsync();
        }
    }

    private void report(@Nullable Throwable failure) {
        if (failure == null) {
            if (warned.compareAndSet(true, false)) {
                LOG.info("Redis at {} answers again", address);
            }
            return;
        }
        if (!closed && warnings.isDue()) {
            warned.set(true);
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
            LOG.warn(
                    "Redis at {} fails, and will be tried again: {}",
                    address,
                    cause instanceof TimeoutException
                            ? "no answer in " + timeout.toMillis() + " ms"
                            : cause.toString());
        }
    }

    @Override
    public void close() {
        closed = true;
        // Left to the client, a cluster's node connections are closed twice, each with a warning.
        if (isCluster()) {
            established().ifPresent(connection -> connection.channel().close());
        }
        client.shutdown(Duration.ZERO, timeout);
        resources.shutdown(0, timeout.toMillis(), MILLISECONDS).awaitUninterruptibly(timeout.toMillis());
    }
}
