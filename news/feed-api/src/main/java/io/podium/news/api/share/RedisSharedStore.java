package io.podium.news.api.share;

import io.lettuce.core.SetArgs;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.podium.platform.lists.RedisLink;
import io.podium.platform.lists.RedisSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Every command touches one key, so it works on a cluster too. */
public final class RedisSharedStore implements SharedStore {

    private final String prefix;
    private final RedisLink link;
    private final CircuitBreaker breaker = new CircuitBreaker();

    public RedisSharedStore(String namespace, RedisSettings settings) {
        this.prefix = namespace + ":";
        this.link = new RedisLink(settings);
    }

    @Override
    public Optional<byte[]> get(String key) {
        return run(redis -> redis.get(prefix + key));
    }

    @Override
    public void put(String key, byte[] value, Duration lifetime) {
        run(redis -> redis.set(prefix + key, value, SetArgs.Builder.px(lifetime)));
    }

    @Override
    public boolean claim(String key, Duration lifetime) {
        return run(redis -> redis.set(
                        prefix + key, new byte[0], SetArgs.Builder.nx().px(lifetime)))
                .isPresent();
    }

    @Override
    public void delete(String key) {
        run(redis -> redis.del(prefix + key));
    }

    private <T> Optional<T> run(Function<RedisClusterAsyncCommands<String, byte[]>, CompletionStage<T>> command) {

        try {
            return breaker.attempt(
                    CompletionException.class,
                    () -> Optional.ofNullable(link.send(command).join()));
        } catch (CompletionException e) {
            throw new DownException(e);
        }
    }

    @Override
    public void close() {
        link.close();
    }
}
