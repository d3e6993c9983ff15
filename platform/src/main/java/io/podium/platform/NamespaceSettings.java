package io.podium.platform;

import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which set of charts a process belongs to.
 *
 * @param namespace the prefix of every topic, group and Redis key
 * @param partitions fixed when the namespace is created; it bounds how many counters can share the work
 */
@ConfigurationProperties("podium")
public record NamespaceSettings(
        @DefaultValue("podium") String namespace,
        @DefaultValue("8") int partitions) {

    public NamespaceSettings {
        namespace = new Topics(namespace).namespace();
        partitions = new Partitioner(partitions).partitions();
    }

    public Topics topics() {
        return new Topics(namespace);
    }

    public Partitioner partitioner() {
        return new Partitioner(partitions);
    }
}
