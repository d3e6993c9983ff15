package io.podium.platform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.SessionKey;
import io.podium.core.log.Partitioner;
import io.podium.core.proto.ViewsProto.NamespaceLayout;
import io.podium.platform.StartupException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The record in the {@code meta} topic that fixes a namespace's format and partitioning.
 *
 * <p>The first record wins, so two processes that create a namespace at once agree on the result. Each claim has its own
 * key, or compaction would replace the first with the last. An upgrade adds a record under the winner's key, so once that
 * is compacted the release before refuses to start.
 */
final class LayoutRecord {
    static final int FORMAT_VERSION = 2;

    private LayoutRecord() {}

    /** Returns the namespace as it is, which is as claimed only if this claim came first. */
    static Namespace claimOrCheck(Namespace namespace, boolean anyPartitions)
            throws ExecutionException, InterruptedException {
        NamespaceLayout wanted = NamespaceLayout.newBuilder()
                .setFormatVersion(FORMAT_VERSION)
                .setPartitions(namespace.partitioner().partitions())
                .setSalts(Partitioner.SALTS)
                .setSessionKey(SessionKey.random())
                .build();
        NamespaceLayout found = readOrWrite(namespace, wanted, anyPartitions);
        String name = "Namespace " + namespace.topics().namespace();
        if (found.getFormatVersion() > FORMAT_VERSION || found.getSalts() != wanted.getSalts()) {
            throw new StartupException(name + " has format version " + found.getFormatVersion() + " with "
                    + found.getSalts() + " salts, but this Podium reads up to version " + FORMAT_VERSION + " with "
                    + wanted.getSalts() + ". Run the Podium that wrote it, or a newer one.");
        }
        if (!anyPartitions && found.getPartitions() != wanted.getPartitions()) {
            throw new StartupException(
                    name + " was created with " + found.getPartitions() + " partitions, but podium.partitions is "
                            + wanted.getPartitions() + ". Set it to " + found.getPartitions()
                            + " or leave it out. To change the count, restore a backup into a new podium.namespace.");
        }
        return new Namespace(
                namespace.topics(),
                new Partitioner(found.getPartitions()),
                namespace.kafka(),
                namespace.replicationFactor(),
                new SessionKey(found.getSessionKey()));
    }

    private static NamespaceLayout readOrWrite(Namespace namespace, NamespaceLayout wanted, boolean anyPartitions)
            throws ExecutionException, InterruptedException {
        TopicPartition meta = new TopicPartition(namespace.topics().meta(), 0);
        Duration timeout = namespace.kafka().startupTimeout();
        Map<String, Object> properties = namespace.kafka().clientProperties();
        // Closing waits for the fetch in progress, which the broker would otherwise hold for half a second.
        properties.put("fetch.max.wait.ms", 10);
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(meta));
            // The log does not start at 0 if it was once left to Kafka's retention.
            if (consumer.beginningOffsets(List.of(meta), timeout).equals(consumer.endOffsets(List.of(meta), timeout))) {
                write(namespace, UUID.randomUUID().toString().getBytes(UTF_8), wanted.toByteArray());
            }
            consumer.seekToBeginning(List.of(meta));
            List<ConsumerRecord<byte[], byte[]>> records =
                    consumer.poll(timeout).records(meta);
            if (records.isEmpty()) {
                throw new TimeoutException("No record in " + meta.topic());
            }
            byte[] winner = records.get(0).key();
            NamespaceLayout found = NamespaceLayout.getDefaultInstance();
            for (ConsumerRecord<byte[], byte[]> record : records) {
                found = Arrays.equals(record.key(), winner) ? NamespaceLayout.parseFrom(record.value()) : found;
            }
            NamespaceLayout keyless = wanted.toBuilder()
                    .clearSessionKey()
                    .setPartitions(anyPartitions ? found.getPartitions() : wanted.getPartitions())
                    .build();
            if (found.equals(keyless.toBuilder().setFormatVersion(1).build())) {
                if (!RunningCounters.areHeard(namespace)) {
                    write(namespace, winner, keyless.toByteArray());
                } else if (consumer.poll(Duration.ofSeconds(1)).records(meta).stream()
                        // Or they are this release's, and have upgraded the namespace meanwhile.
                        .noneMatch(record -> Arrays.equals(record.key(), winner))) {
                    throw new StartupException("A counter of release 0.1.0 is running in namespace "
                            + namespace.topics().namespace() + ", and would skip the views that this release logs."
                            + " To upgrade, stop every such counter first. For a site of its own, choose another"
                            + " podium.namespace.");
                }
            }
            return found;
        } catch (InvalidProtocolBufferException e) {
            throw new StartupException(
                    "Topic " + meta.topic() + " was not written by Podium. Choose another podium.namespace.", e);
        }
    }

    static void write(Namespace namespace, byte[] key, byte[] value) throws ExecutionException, InterruptedException {
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                namespace.kafka().clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(namespace.topics().meta(), 0, key, value))
                    .get();
        }
    }
}
