package io.podium.platform.kafka;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How to reach Kafka, and how to create topics there.
 *
 * @param configFile a Kafka client properties file (TLS, SASL) that every client reads
 * @param replicationFactor for new topics; unset, it is 3, or the number of the cluster's brokers if that is less
 * @param retention how long records are kept; those that have not been counted are kept until they are
 * @param startupTimeout how long a starting process waits for Kafka to answer
 * @param installation see {@link InstallationClaim}; empty claims nothing, and joins anything
 */
@ConfigurationProperties("podium.kafka")
public record KafkaSettings(
        @DefaultValue("localhost:9092") String bootstrapServers,
        @Nullable Path configFile,
        @Nullable Short replicationFactor,
        @DefaultValue("7d") Duration retention,
        @DefaultValue("30s") Duration startupTimeout,
        @DefaultValue("") String installation) {

    public KafkaSettings {
        if (bootstrapServers.isBlank()) {
            throw new IllegalArgumentException("podium.kafka.bootstrap-servers must name at least one host:port");
        }
        if (replicationFactor != null && replicationFactor < 1) {
            throw new IllegalArgumentException("podium.kafka.replication-factor must be at least 1");
        }
        if (retention.compareTo(Duration.ofMinutes(1)) < 0) {
            throw new IllegalArgumentException("podium.kafka.retention must be at least 1m");
        }
        if (startupTimeout.compareTo(Duration.ofSeconds(1)) < 0 || startupTimeout.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException("podium.kafka.startup-timeout must be from 1s to 1h");
        }
        if (!installation.matches("[!-~]{0,200}")) {
            throw new IllegalArgumentException(
                    "podium.kafka.installation must be at most 200 ASCII characters without spaces");
        }
    }

    /** The default settings for these brokers. */
    public static KafkaSettings of(String bootstrapServers) {
        return new KafkaSettings(bootstrapServers, null, null, Duration.ofDays(7), Duration.ofSeconds(30), "");
    }

    /** A new, mutable map of what every Kafka client needs in order to connect. */
    public Map<String, Object> clientProperties() {
        return clientProperties(bootstrapServers, configFile, "podium.kafka.config-file");
    }

    /** The same for any cluster. A message about the file names its setting. */
    public static Map<String, Object> clientProperties(
            String bootstrapServers, @Nullable Path configFile, String setting) {
        Map<String, Object> properties = new HashMap<>();
        properties.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        if (configFile != null) {
            Properties file = new Properties();
            try (Reader reader = Files.newBufferedReader(configFile)) {
                file.load(reader);
            } catch (IOException | IllegalArgumentException e) {
                throw new StartupException(
                        "Cannot read " + configFile + ". Set " + setting + " to a UTF-8 properties file.", e);
            }
            file.stringPropertyNames().forEach(name -> properties.put(name, file.getProperty(name)));
        }
        properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        return properties;
    }
}
