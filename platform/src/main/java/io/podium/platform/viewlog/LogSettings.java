package io.podium.platform.viewlog;

import io.podium.core.log.ViewBatches;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How views are handed to Kafka.
 *
 * @param linger how long a view waits for others to share its record
 * @param ackTimeout how long a request waits for Kafka's acknowledgement
 * @param maxViewsInFlight how many views may wait at once
 * @param maxAge how late a copy of a view may still be accepted, which each record tells the counter
 */
@ConfigurationProperties("podium.ingest")
public record LogSettings(
        @DefaultValue("40ms") Duration linger,
        @DefaultValue("2s") Duration ackTimeout,
        @DefaultValue("100000") int maxViewsInFlight,
        @DefaultValue("48h") Duration maxAge) {

    public LogSettings {
        if (linger.isNegative() || linger.compareTo(Duration.ofMillis(500)) > 0) {
            throw new IllegalArgumentException("podium.ingest.linger must be from 0ms to 500ms");
        }
        if (ackTimeout.compareTo(Duration.ofSeconds(1)) < 0 || ackTimeout.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("podium.ingest.ack-timeout must be from 1s to 1m");
        }
        if (maxViewsInFlight < ViewBatches.MAX_VIEWS) {
            throw new IllegalArgumentException(
                    "podium.ingest.max-views-in-flight must be at least " + ViewBatches.MAX_VIEWS);
        }
    }
}
