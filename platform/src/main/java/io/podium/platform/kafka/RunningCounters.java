package io.podium.platform.kafka;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Finds out whether a counter of release 0.1.0 is running, by the empty record that it logs every second. Its group
 * would not tell: a counter that has stopped stays a member for its whole session timeout.
 */
final class RunningCounters {
    private static final Duration SILENCE = Duration.ofSeconds(4);

    private RunningCounters() {}

    static boolean areHeard(Namespace namespace) {
        TopicPartition views = new TopicPartition(namespace.topics().views(), 0);
        Duration timeout = namespace.kafka().startupTimeout();
        try (var consumer = new KafkaConsumer<>(
                namespace.kafka().clientProperties(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            if (!consumer.listTopics(timeout).containsKey(views.topic())) {
                return false;
            }
            consumer.assign(List.of(views));
            consumer.seekToEnd(List.of(views));
            consumer.position(views, timeout);
            long endNanos = System.nanoTime() + SILENCE.toNanos();
            while (System.nanoTime() - endNanos < 0) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                    if (record.serializedValueSize() == 0) {
                        return true;
                    }
                }
            }
            return false;
        }
    }
}
