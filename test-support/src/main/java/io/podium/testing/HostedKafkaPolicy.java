package io.podium.testing;

import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Gives a broker the limits that Amazon documents for MSK. */
public final class HostedKafkaPolicy implements CreateTopicPolicy, AlterConfigPolicy {
    /** For {@link KafkaBroker#started(Map)}: the topic settings of MSK Serverless, and tiered clusters' oldest record. */
    public static final Map<String, String> BROKER_SETTINGS = Map.of(
            "create.topic.policy.class.name", HostedKafkaPolicy.class.getName(),
            "alter.config.policy.class.name", HostedKafkaPolicy.class.getName(),
            "log.message.timestamp.before.max.ms", "86400000");

    private static final Set<String> EDITABLE = Set.of(
            "cleanup.policy",
            "compression.type",
            "max.message.bytes",
            "message.timestamp.type",
            "retention.bytes",
            "retention.ms");

    @Override
    public void validate(CreateTopicPolicy.RequestMetadata request) {
        requireEditable(request.topic(), request.configs().keySet());
    }

    @Override
    public void validate(AlterConfigPolicy.RequestMetadata request) {
        requireEditable(request.resource().name(), request.configs().keySet());
    }

    private static void requireEditable(String topic, Set<String> settings) {
        if (!topic.startsWith("__") && !EDITABLE.containsAll(settings)) {
            throw new PolicyViolationException("The provider sets that");
        }
    }

    @Override
    public void configure(Map<String, ?> configs) {}

    @Override
    public void close() {}
}
