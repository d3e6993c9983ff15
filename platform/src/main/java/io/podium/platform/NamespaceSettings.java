package io.podium.platform;

import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.ConstructorBinding;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which set of charts a process belongs to.
 *
 * @param namespace the prefix of every topic, group and Redis key
 * @param partitions what the namespace must have; null to take its own
 * @param defaultPartitions what a new namespace gets if that is null
 */
@ConfigurationProperties("podium")
public record NamespaceSettings(
        @DefaultValue("podium") String namespace,
        @Nullable Integer partitions,
        @DefaultValue("8") int defaultPartitions) {
    @ConstructorBinding
    public NamespaceSettings {
        namespace = new Topics(namespace).namespace();
        partitions = partitions == null ? null : new Partitioner(partitions).partitions();
        if (defaultPartitions < 1 || defaultPartitions > Partitioner.MAX_PARTITIONS) {
            throw new IllegalArgumentException(
                    "podium.default-partitions must be from 1 to " + Partitioner.MAX_PARTITIONS);
        }
    }

    public NamespaceSettings(String namespace, int partitions) {
        this(namespace, partitions, partitions);
    }

    public Topics topics() {
        return new Topics(namespace);
    }

    /** That of a namespace which is created now. */
    public Partitioner partitioner() {
        return new Partitioner(Objects.requireNonNullElse(partitions, defaultPartitions));
    }
}
