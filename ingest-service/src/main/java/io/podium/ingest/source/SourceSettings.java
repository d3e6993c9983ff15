package io.podium.ingest.source;

import io.podium.core.column.RowFilter;
import io.podium.platform.kafka.KafkaSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which topic of the site's own to take views from. An empty text is a setting that is not given.
 *
 * @param bootstrapServers of the topic's cluster, unless that is Podium's
 * @param configFile Kafka client properties for the topic's cluster
 * @param columns each as {@code FIELD=PATH}
 * @param where each as {@code PATH=VALUE} or {@code PATH!=VALUE}
 * @param since earlier views are ignored, as those that imported totals include
 */
@ConfigurationProperties("podium.source")
public record SourceSettings(
        @DefaultValue("") String topic,
        @DefaultValue("") String bootstrapServers,
        @Nullable Path configFile,
        @DefaultValue("") String group,
        @DefaultValue List<String> columns,
        @DefaultValue List<String> where,
        @Nullable Instant since,
        @DefaultValue("1") int threads) {

    private static final int MAX_THREADS = 64;

    public SourceSettings {
        if (topic.isEmpty() && !(bootstrapServers.isEmpty() && columns.isEmpty() && where.isEmpty())) {
            throw new IllegalArgumentException(
                    "podium.source.topic must name the topic to read, as in --source-topic playback");
        }
        if (!topic.matches("[\\w.-]{0,249}")) {
            throw new IllegalArgumentException("podium.source.topic must be one topic's name");
        }
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("podium.source.threads must be from 1 to " + MAX_THREADS);
        }
        EventField.map(columns);
        try {
            RowFilter.parse(where);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("podium.source.where (--where) " + e.getMessage());
        }
    }

    public boolean isOn() {
        return !topic.isEmpty();
    }

    boolean isOnAnotherCluster() {
        return !bootstrapServers.isEmpty();
    }

    /** Podium's own credentials are never shown to another cluster. */
    Map<String, Object> clientProperties(KafkaSettings own) {
        return KafkaSettings.clientProperties(
                isOnAnotherCluster() ? bootstrapServers : own.bootstrapServers(),
                configFile != null || isOnAnotherCluster() ? configFile : own.configFile(),
                "podium.source.config-file");
    }
}
