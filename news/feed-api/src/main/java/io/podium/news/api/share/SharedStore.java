package io.podium.news.api.share;

import java.time.Duration;
import java.util.Optional;

/** Values that expire. Every method blocks for a bounded time, and throws {@link DownException} if Redis fails. */
public interface SharedStore extends AutoCloseable {
    final class DownException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        DownException(Throwable cause) {
            super("Redis does not answer", cause, false, false);
        }
    }

    Optional<byte[]> get(String key);

    void put(String key, byte[] value, Duration lifetime);

    /** True for the first caller, and for no other until the lifetime has passed. */
    boolean claim(String key, Duration lifetime);

    void delete(String key);

    @Override
    void close();
}
