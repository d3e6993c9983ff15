package io.podium.ingest.http;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Limits on request bodies that are still arriving.
 *
 * @param bodyTimeout how long a client has, after its headers, to send the whole body
 * @param bodyMemory how much memory all unfinished bodies may take together
 */
@ConfigurationProperties("podium.ingest")
public record BodySettings(
        @DefaultValue("15s") Duration bodyTimeout,
        @DefaultValue("64MB") DataSize bodyMemory) {

    public BodySettings {
        if (bodyTimeout.compareTo(Duration.ofSeconds(1)) < 0 || bodyTimeout.compareTo(Duration.ofMinutes(10)) > 0) {
            throw new IllegalArgumentException("podium.ingest.body-timeout must be from 1s to 10m");
        }
        if (bodyMemory.compareTo(DataSize.ofMegabytes(2)) < 0) {
            throw new IllegalArgumentException("podium.ingest.body-memory must be at least 2MB");
        }
    }
}
