package io.podium.news.api.share;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.ScriptOutputType;
import io.podium.platform.lists.RedisLink;
import io.podium.platform.lists.RedisSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.stream.LongStream;

/** Every command touches one key, so it works on a cluster too. */
public final class RedisSharedStore implements SharedStore {
    private static final String SET_BITS = """
            for i = 2, #ARGV do redis.call('SETBIT', KEYS[1], ARGV[i], 1) end
            return redis.call('PEXPIRE', KEYS[1], ARGV[1])
            """;

    private final String prefix;
    private final RedisLink link;
    private final Breaker breaker = new Breaker();

    public RedisSharedStore(String namespace, RedisSettings settings) {
        this.prefix = namespace + ":";
        this.link = new RedisLink(settings);
    }

    @Override
    public Optional<byte[]> get(String key) {
        return run("return redis.call('GET', KEYS[1])", ScriptOutputType.VALUE, key)
                .map(byte[].class::cast);
    }

    @Override
    public void put(String key, byte[] value, Duration lifetime) {
        run(
                "return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])",
                ScriptOutputType.STATUS,
                key,
                value,
                digits(lifetime.toMillis()));
    }

    @Override
    public boolean claim(String key, Duration lifetime) {
        return run(
                        "return redis.call('SET', KEYS[1], 1, 'NX', 'PX', ARGV[1]) and 1 or 0",
                        ScriptOutputType.BOOLEAN,
                        key,
                        digits(lifetime.toMillis()))
                .equals(Optional.of(true));
    }

    @Override
    public void setBits(String key, int[] bits, Duration lifetime) {
        byte[][] arguments = LongStream.concat(
                        LongStream.of(lifetime.toMillis()), Arrays.stream(bits).asLongStream())
                .mapToObj(RedisSharedStore::digits)
                .toArray(byte[][]::new);
        run(SET_BITS, ScriptOutputType.INTEGER, key, arguments);
    }

    @Override
    public void delete(String key) {
        run("return redis.call('DEL', KEYS[1])", ScriptOutputType.INTEGER, key);
    }

    private Optional<Object> run(String script, ScriptOutputType output, String key, byte[]... arguments) {
        try {
            return breaker.attempt(
                    CompletionException.class,
                    () -> Optional.ofNullable(link.<Object>send(
                                    redis -> redis.eval(script, output, new String[] {prefix + key}, arguments))
                            .join()));
        } catch (CompletionException e) {
            throw new DownException(e);
        }
    }

    private static byte[] digits(long number) {
        return Long.toString(number).getBytes(US_ASCII);
    }

    @Override
    public void close() {
        link.close();
    }
}
