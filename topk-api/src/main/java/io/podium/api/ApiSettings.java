package io.podium.api;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * How the read API caches.
 *
 * @param refresh how long a list or a count is served before it is read again
 * @param answerCacheSize the memory for ready-made list answers
 * @param countCacheEntries how many (video, country) counts are kept for when the counter does not answer
 * @param maxLag the lag past which the status names a hold-up
 */
@ConfigurationProperties("podium.api")
public record ApiSettings(
        @DefaultValue("1s") Duration refresh,
        @DefaultValue("64MB") DataSize answerCacheSize,
        @DefaultValue("100000") int countCacheEntries,
        @DefaultValue("15s") Duration maxLag) {

    public ApiSettings {
        if (refresh.compareTo(Duration.ofMillis(50)) < 0 || refresh.compareTo(Duration.ofSeconds(10)) > 0) {
            throw new IllegalArgumentException("podium.api.refresh must be from 50ms to 10s");
        }
        if (answerCacheSize.toMegabytes() < 2 || answerCacheSize.toMegabytes() > 16_384) {
            throw new IllegalArgumentException("podium.api.answer-cache-size must be from 2MB to 16GB");
        }
        if (countCacheEntries < 100 || countCacheEntries > 100_000_000) {
            throw new IllegalArgumentException("podium.api.count-cache-entries must be from 100 to 100000000");
        }
        if (maxLag.compareTo(Duration.ofSeconds(1)) < 0 || maxLag.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("podium.api.max-lag must be from 1s to 1d");
        }
    }
}
