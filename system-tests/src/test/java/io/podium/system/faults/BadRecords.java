package io.podium.system.faults;

import static io.podium.system.kit.Deployment.TOPICS;
import static io.podium.system.kit.Patience.await;

import io.podium.core.View;
import io.podium.core.log.ViewBatches;
import io.podium.system.kit.Playback;
import io.podium.testing.KafkaBroker;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes straight to the topics what Podium never would. */
final class BadRecords {
    private BadRecords() {}

    static void write(Trial trial) throws InterruptedException, ExecutionException {
        int lettersBefore = deadLetters(trial);
        byte[] large = new byte[900_000];
        Arrays.fill(large, (byte) 0xff);
        List<byte[]> values = Arrays.asList(new byte[] {0x0a, 0x7f, 1}, large);
        List<String> topics = List.of(TOPICS.views(), TOPICS.deltas(), TOPICS.partials());
        for (String topic : topics) {
            for (byte[] value : values) {
                send(trial, topic, trial.random.nextInt(4), value);
            }
            // In views this is a heartbeat.
            send(trial, topic, 0, null);
        }
        View future = Playback.of(
                        "future", "session-" + trial.random.nextLong(), "VN", Instant.parse("2099-01-01T00:00:00Z"))
                .toView();
        send(trial, TOPICS.views(), Administrator.PARTITIONER.partitionOf(future), ViewBatches.encode(List.of(future)));

        int unreadable = topics.size() * (values.size() + 1) - 1;
        await(unreadable + " dead letters").until(() -> deadLetters(trial) == lettersBefore + unreadable);
        for (String metric : List.of("podium_counter_dead_letters_total", "podium_counter_clamped_total")) {
            await(metric)
                    .until(() -> trial.site.counters.stream()
                            .anyMatch(node -> node.management().metric(metric) > 0));
        }
    }

    static void send(Trial trial, String topic, int partition, byte[] value)
            throws InterruptedException, ExecutionException {
        trial.site
                .brokers
                .producer()
                .send(new ProducerRecord<>(topic, partition, null, value))
                .get();
    }

    private static int deadLetters(Trial trial) {
        return KafkaBroker.records(trial.site.brokers.plainServers(), TOPICS.deadLetters())
                .size();
    }
}
