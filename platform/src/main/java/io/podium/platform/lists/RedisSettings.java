package io.podium.platform.lists;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach Redis, and how long it keeps a list.
 *
 * @param url see {@link RedisAddress}; empty keeps the lists in the process
 * @param password replaces the URL's, so that the URL need not be a secret
 * @param sentinelPassword for the sentinels themselves
 * @param caFile the PEM certificates to trust instead of the JDK's
 * @param timeout how long a read or a write may take, connecting included
 * @param listLifetime how long the current version of a list outlives the last write
 */
@ConfigurationProperties("podium.redis")
public record RedisSettings(
        @DefaultValue("") String url,
        @DefaultValue("") String password,
        @DefaultValue("") String sentinelPassword,
        @Nullable Path caFile,
        @DefaultValue("2s") Duration timeout,
        @DefaultValue("7d") Duration listLifetime) {

    public RedisSettings {
        if (!url.isBlank()) {
            boolean tls = RedisAddress.parse(url).tls();
            if (caFile != null && !tls) {
                throw new IllegalArgumentException(
                        "podium.redis.ca-file is set, so podium.redis.url must ask for TLS: start it with rediss");
            }
        }
        if (timeout.compareTo(Duration.ofMillis(50)) < 0 || timeout.compareTo(Duration.ofSeconds(30)) > 0) {
            throw new IllegalArgumentException("podium.redis.timeout must be from 50ms to 30s");
        }
        if (listLifetime.compareTo(Duration.ofMinutes(1)) < 0 || listLifetime.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException("podium.redis.list-lifetime must be from 1m to 365d");
        }
    }

    /** The default settings for this URL. */
    public static RedisSettings of(String url) {
        return new RedisSettings(url, "", "", null, Duration.ofSeconds(2), Duration.ofDays(7));
    }

    public boolean isSet() {
        return !url.isBlank();
    }

    /** Holds no password. */
    @Override
    public String toString() {
        return isSet() ? "Redis at " + RedisAddress.parse(url) : "no Redis";
    }
}
