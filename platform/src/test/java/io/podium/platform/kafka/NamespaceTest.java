package io.podium.platform.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.podium.core.proto.ViewsProto.NamespaceLayout;
import io.podium.platform.NamespaceSettings;
import io.podium.platform.StartupException;
import io.podium.testing.KafkaBroker;
import io.podium.testing.Ports;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class NamespaceTest {
    private static final KafkaBroker KAFKA = KafkaBroker.started();
    private static final KafkaSettings SETTINGS = KafkaSettings.of(KAFKA.bootstrapServers());

    @AfterAll
    static void stopKafka() {
        KAFKA.close();
    }

    @Test
    void aChangedPartitionCountIsRefusedWithTheRemedy() {
        open("changed", 2);

        assertThatThrownBy(() -> open("changed", 3))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("was created with 2 partitions, but podium.partitions is 3. Set it to 2");
        assertThat(open("changed", 2).partitioner().partitions()).isEqualTo(2);
        assertThat(Namespace.open(new NamespaceSettings("changed", null, 48), SETTINGS)
                        .partitioner()
                        .partitions())
                .as("a process that was given no count")
                .isEqualTo(2);
    }

    @Test
    void ofTwoProcessesThatDisagreeExactlyOneStarts() {
        List<CompletableFuture<Boolean>> started = Stream.of(2, 3)
                .map(partitions -> CompletableFuture.supplyAsync(() -> open("race", partitions))
                        .handle((namespace, refusal) -> refusal == null))
                .toList();

        assertThat(started).map(CompletableFuture::join).containsExactlyInAnyOrder(true, false);
    }

    @Test
    void theFirstInstallationKeepsANamespaceThatHadNone() {
        Namespace before = open("taken", 1);
        openAs("films/podium");

        assertThatThrownBy(() -> openAs("staging/podium"))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("belongs to the installation films/podium, and this is staging/podium");
        assertThat(List.of(openAs("films/podium"), open("taken", 1)))
                .allMatch(after ->
                        after.sessionKey().hash("s") == before.sessionKey().hash("s"));
    }

    private static Namespace openAs(String installation) {
        return Namespace.open(
                new NamespaceSettings("taken", 1),
                new KafkaSettings(
                        KAFKA.bootstrapServers(),
                        null,
                        null,
                        Duration.ofDays(7),
                        Duration.ofSeconds(30),
                        installation));
    }

    @Test
    void formatOneIsNotUpgradedUnderItsRunningCounters() throws Exception {
        create(new NewTopic("old.meta", 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
        create(new NewTopic("old.views", 1, (short) 1).configs(Map.of("message.timestamp.type", "LogAppendTime")));
        try (var producer = new KafkaProducer<>(
                SETTINGS.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            NamespaceLayout layout = NamespaceLayout.newBuilder()
                    .setFormatVersion(1)
                    .setPartitions(1)
                    .setSalts(8)
                    .build();
            producer.send(new ProducerRecord<>("old.meta", new byte[1], layout.toByteArray()))
                    .get();
            producer.send(new ProducerRecord<>("old.views", new byte[0])).get();
            CompletableFuture<Namespace> opening = CompletableFuture.supplyAsync(() -> open("old", 1));
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                producer.send(new ProducerRecord<>("old.views", new byte[0])).get();
                return opening.isDone();
            });

            assertThatThrownBy(opening::join).hasMessageContaining("stop every such counter first");
        }
        assertThat(KafkaBroker.records(KAFKA.bootstrapServers(), "old.meta")).hasSize(1);
        open("old", 1);
        assertThat(KafkaBroker.records(KAFKA.bootstrapServers(), "old.meta")).hasSize(2);
    }

    @Test
    void aNewerFormatIsRefused() throws Exception {
        create(new NewTopic("newer.meta", 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
        try (var producer = new KafkaProducer<>(
                SETTINGS.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            NamespaceLayout layout = NamespaceLayout.newBuilder()
                    .setFormatVersion(LayoutRecord.FORMAT_VERSION + 1)
                    .setPartitions(2)
                    .setSalts(8)
                    .build();
            producer.send(new ProducerRecord<>("newer.meta", new byte[1], layout.toByteArray()))
                    .get();
        }

        assertThatThrownBy(() -> open("newer", 2)).hasMessageContaining("Run the Podium that wrote it");
    }

    @Test
    void topicsThatAnOperatorCreatedAreUsedIfTheyFit() throws Exception {
        create(new NewTopic("fits.views", 2, (short) 1).configs(Map.of("message.timestamp.type", "LogAppendTime")));
        create(new NewTopic("clock.views", 2, (short) 1));
        create(new NewTopic("width.deltas", 5, (short) 1));

        assertThat(open("fits", 2).topics().views()).isEqualTo("fits.views");
        assertThatThrownBy(() -> open("clock", 2)).hasMessageContaining("Set it to LogAppendTime");
        assertThatThrownBy(() -> open("width", 2)).hasMessageContaining("width.deltas has 5 partitions");
    }

    @Test
    void anUnreachableKafkaIsNamed() {
        String nobody = "127.0.0.1:" + Ports.free();
        KafkaSettings settings = new KafkaSettings(nobody, null, null, Duration.ofDays(1), Duration.ofSeconds(1), "");

        assertThatThrownBy(() -> Namespace.open(new NamespaceSettings("any", 2), settings))
                .isInstanceOf(StartupException.class)
                .hasMessageStartingWith("Kafka at " + nobody + " did not answer");
    }

    private static Namespace open(String name, int partitions) {
        return Namespace.open(new NamespaceSettings(name, partitions), SETTINGS);
    }

    private static void create(NewTopic topic) throws Exception {
        try (Admin admin = Admin.create(SETTINGS.clientProperties())) {
            admin.createTopics(List.of(topic)).all().get();
        }
    }
}
