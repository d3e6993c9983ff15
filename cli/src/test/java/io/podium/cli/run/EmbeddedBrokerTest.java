package io.podium.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {
    private static final String TRANSACTIONS = "__transaction_state-0";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final List<TopicPartition> PARTITIONS =
            IntStream.range(0, 64).mapToObj(i -> new TopicPartition("topic", i)).toList();

    @Test
    void aCommitThatAKillCutOffIsFinished(@TempDir Path running, @TempDir Path killed) throws Exception {
        try (EmbeddedBroker broker = new EmbeddedBroker(running, false);
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.awaitAddress()));
                KafkaProducer<String, String> producer = producer(broker)) {
            admin.createTopics(List.of(new NewTopic("topic", PARTITIONS.size(), (short) 1)))
                    .all()
                    .get();
            producer.beginTransaction();
            for (TopicPartition to : PARTITIONS) {
                producer.send(new ProducerRecord<>(to.topic(), to.partition(), null, "view"))
                        .get();
            }
            int ongoing = batchStarts(log(running, TRANSACTIONS)).length;
            producer.commitTransaction();
            // Two more: the commit is prepared, and then complete.
            await().atMost(PATIENCE).until(() -> batchStarts(log(running, TRANSACTIONS)).length >= ongoing + 2);
            // The broker replaces its checkpoint files meanwhile, so one may vanish under a copy.
            await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> copyWithoutIndexes(running, killed));
        }
        dropLastBatch(log(killed, TRANSACTIONS));
        for (TopicPartition partition : PARTITIONS) {
            dropLastBatch(log(killed, partition.toString()));
        }

        try (EmbeddedBroker broker = new EmbeddedBroker(killed, false);
                KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                        Map.of("bootstrap.servers", broker.awaitAddress(), "isolation.level", "read_committed"),
                        new StringDeserializer(),
                        new StringDeserializer())) {
            producer(broker).close();
            assertThat(consumer.endOffsets(PARTITIONS).values())
                    .as("a record and its commit marker")
                    .containsOnly(2L);
        }
    }

    /** This waits for the last commit of the same transactional id. */
    private static KafkaProducer<String, String> producer(EmbeddedBroker broker) {
        KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.awaitAddress(), "transactional.id", "counter"),
                new StringSerializer(),
                new StringSerializer());
        producer.initTransactions();
        return producer;
    }

    /** Each open index takes 10 MiB, and a start after a kill rebuilds it anyway. */
    private static void copyWithoutIndexes(Path from, Path to) throws Exception {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                if (!file.toString().endsWith("index")) {
                    Path copy = to.resolve(from.relativize(file));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    private static Path log(Path folder, String partition) {
        return folder.resolve(partition).resolve("00000000000000000000.log");
    }

    private static void dropLastBatch(Path log) throws Exception {
        int[] starts = batchStarts(log);
        Files.write(log, Arrays.copyOf(Files.readAllBytes(log), starts[starts.length - 1]));
    }

    /** A batch begins with its offset, and the length of the rest. */
    private static int[] batchStarts(Path log) throws Exception {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(log));
        int header = Long.BYTES + Integer.BYTES;
        return IntStream.iterate(
                        0, at -> at + header <= bytes.limit(), at -> at + header + bytes.getInt(at + Long.BYTES))
                .toArray();
    }
}
