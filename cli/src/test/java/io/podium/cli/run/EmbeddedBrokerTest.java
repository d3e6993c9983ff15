package io.podium.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Each test starts on a copy of a folder as a kill leaves it: with a commit that is decided, and not yet finished. */
class EmbeddedBrokerTest {
    private static final String TRANSACTIONS = "__transaction_state-0/00000000000000000000.log";

    @TempDir
    private static Path killed;

    private static String lastAddress;

    @BeforeAll
    static void killDuringACommit(@TempDir Path folder) throws Exception {
        try (EmbeddedBroker broker = new EmbeddedBroker(folder, false);
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.awaitAddress()))) {
            lastAddress = broker.awaitAddress();
            admin.createTopics(List.of(new NewTopic("topic", 1, (short) 1)))
                    .all()
                    .get();
            commit(lastAddress);
            while (batchEnds(folder).length < 4) {
                Thread.sleep(50);
            }
            FileSystemUtils.copyRecursively(folder, killed);
        }
        // The batches say: empty, ongoing, prepared and complete.
        Path log = killed.resolve(TRANSACTIONS);
        Files.write(log, Arrays.copyOf(Files.readAllBytes(log), batchEnds(killed)[2]));
    }

    @Test
    void theCommitIsFinishedOnTheSamePort(@TempDir Path folder) throws Exception {
        FileSystemUtils.copyRecursively(killed, folder);
        try (EmbeddedBroker broker = new EmbeddedBroker(folder, false)) {
            assertThatCode(() -> commit(broker.awaitAddress())).doesNotThrowAnyException();
            assertThat(broker.awaitAddress()).isEqualTo(lastAddress);
        }
    }

    @Test
    void theCommitIsFinishedThoughThatPortIsTaken(@TempDir Path folder) throws Exception {
        FileSystemUtils.copyRecursively(killed, folder);
        int lastPort = Integer.parseInt(lastAddress.substring(lastAddress.indexOf(':') + 1));
        try (Socket client = new Socket()) {
            // It must bind beside closed connections, and then keep the broker out.
            client.setReuseAddress(true);
            client.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), lastPort));
            client.setReuseAddress(false);
            try (EmbeddedBroker broker = new EmbeddedBroker(folder, false)) {
                assertThatCode(() -> commit(broker.awaitAddress())).doesNotThrowAnyException();
                assertThat(broker.awaitAddress()).isNotEqualTo(lastAddress);
            }
        }
    }

    /** This waits for the last commit of the same transactional id. */
    private static void commit(String address) throws Exception {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", address, "transactional.id", "counter"),
                new StringSerializer(),
                new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("topic", "view")).get();
            producer.commitTransaction();
        }
    }

    /** A batch begins with its offset, and the length of the rest. */
    private static int[] batchEnds(Path folder) throws Exception {
        ByteBuffer log = ByteBuffer.wrap(Files.readAllBytes(folder.resolve(TRANSACTIONS)));
        int header = Long.BYTES + Integer.BYTES;
        return IntStream.iterate(0, at -> at + header <= log.limit(), at -> at + header + log.getInt(at + Long.BYTES))
                .map(at -> at + header + log.getInt(at + Long.BYTES))
                .toArray();
    }
}
