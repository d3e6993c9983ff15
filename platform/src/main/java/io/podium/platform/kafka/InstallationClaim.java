package io.podium.platform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.platform.StartupException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The record in the {@code meta} topic that says whose namespace it is. Two sites that both leave the namespace at its
 * default would otherwise count each other's views, and nothing would tell them. As with the layout, the first claim wins.
 */
final class InstallationClaim {
    private static final String KEY_PREFIX = "installation:";

    private InstallationClaim() {}

    /** The layout must be there already, because it has to be the topic's first record. */
    static void claimOrCheck(Namespace namespace) throws ExecutionException, InterruptedException {
        String own = namespace.kafka().installation();
        if (own.isEmpty()) {
            return;
        }
        Optional<String> owner = firstClaim(namespace);
        if (owner.isEmpty()) {
            LayoutRecord.write(namespace, (KEY_PREFIX + UUID.randomUUID()).getBytes(UTF_8), own.getBytes(UTF_8));
            owner = firstClaim(namespace);
        }
        if (!owner.orElseThrow().equals(own)) {
            throw new StartupException("Namespace %s belongs to the installation %s, and this is %s."
                            .formatted(namespace.topics().namespace(), owner.get(), own)
                    + " For a site of its own, choose another podium.namespace. To take that one's place, set"
                    + " podium.kafka.installation to its name. The chart calls them namespace and installation.");
        }
    }

    private static Optional<String> firstClaim(Namespace namespace) {
        List<TopicPartition> meta =
                List.of(new TopicPartition(namespace.topics().meta(), 0));
        Duration timeout = namespace.kafka().startupTimeout();
        Map<String, Object> properties = namespace.kafka().clientProperties();
        properties.put("fetch.max.wait.ms", 10);
        try (var consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(meta);
            consumer.seekToBeginning(meta);
            long end = consumer.endOffsets(meta, timeout).getOrDefault(meta.get(0), 0L);
            while (consumer.position(meta.get(0), timeout) < end) {
                var records = consumer.poll(timeout);
                if (records.isEmpty()) {
                    throw new TimeoutException(
                            "No record in " + namespace.topics().meta());
                }
                for (ConsumerRecord<byte[], byte[]> record : records) {
                    if (new String(record.key(), UTF_8).startsWith(KEY_PREFIX)) {
                        return Optional.of(new String(record.value(), UTF_8));
                    }
                }
            }
            return Optional.empty();
        }
    }
}
