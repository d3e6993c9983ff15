package io.podium.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.podium.core.View;
import io.podium.platform.kafka.Namespace;
import io.podium.testing.KafkaBroker;
import io.podium.testing.Recount;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.context.SmartLifecycle;

@ExtendWith(SharedBroker.class)
class TopicSourceTest {
    private static final String TOPIC = "playback-" + UUID.randomUUID();
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String EVENT =
            "{\"type\":\"%s\",\"video\":{\"id\":\"a\"},\"sessionId\":\"s%d\",\"watchedSec\":45}";

    /** The source has a cluster of its own, so that it goes on while Podium's is down. */
    @Test
    void everyViewCountsOnceThroughAnOutageAndAReplay(KafkaBroker own) throws Exception {
        long anHourAgo = System.currentTimeMillis() - 3_600_000;
        try (KafkaBroker site = KafkaBroker.started();
                Admin admin = Admin.create(Map.of("bootstrap.servers", site.bootstrapServers()));
                KafkaProducer<String, String> producer = new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                site.bootstrapServers(),
                                "max.in.flight.requests.per.connection",
                                1),
                        new StringSerializer(),
                        new StringSerializer());
                RunningIngest ingest = new RunningIngest(
                        own,
                        "--podium.source.topic=" + TOPIC,
                        "--podium.source.bootstrap-servers=" + site.bootstrapServers(),
                        "--podium.source.columns=videoId=video.id",
                        "--podium.source.where=type=view")) {
            admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1))).all().get();
            for (String value : List.of(EVENT.formatted("view", 0), EVENT.formatted("pause", 1), "{broken")) {
                producer.send(new ProducerRecord<>(TOPIC, 0, anHourAgo, "a", value))
                        .get();
            }
            await().atMost(PATIENCE).until(() -> taken(ingest) == 3 && ingest.gauge("podium.source.lag.records") == 0);
            assertThat(ingest.logged("a")).extracting(View::viewedAtMillis).containsExactly(anHourAgo);
            assertThat(KafkaBroker.records(
                            own.bootstrapServers(),
                            ingest.bean(Namespace.class).topics().deadLetters()))
                    .singleElement()
                    .satisfies(letter -> {
                        assertThat(letter.value()).asString(UTF_8).isEqualTo("{broken");
                        assertThat(letter.headers().lastHeader("origin").value())
                                .asString(UTF_8)
                                .isEqualTo(TOPIC + "-0@2");
                        assertThat(letter.headers().lastHeader("cause").value())
                                .asString(UTF_8)
                                .contains("not valid JSON");
                    });

            own.stop();
            try {
                producer.send(new ProducerRecord<>(TOPIC, EVENT.formatted("view", 2)))
                        .get();
                // By then the log has refused the view at least once.
                await().atMost(PATIENCE).until(() -> ingest.gauge("podium.source.lag") > 5);
                assertThat(ingest.gauge("podium.source.lag.records")).isOne();
            } finally {
                own.start();
            }
            await().atMost(PATIENCE).until(() -> ingest.gauge("podium.source.lag.records") == 0);

            SmartLifecycle source = ingest.bean("topicSource", SmartLifecycle.class);
            source.stop();
            String group = admin.listGroups().all().get().iterator().next().groupId();
            admin.deleteConsumerGroups(List.of(group)).all().get();
            source.start();
            await().atMost(PATIENCE).until(() -> taken(ingest) == 8);

            Recount recount = Recount.ofTopic(own.bootstrapServers(), ingest.topic());
            assertThat(recount.counted()).isEqualTo(2);
            assertThat(recount.repeats()).isGreaterThanOrEqualTo(2);
        }
    }

    private static double taken(RunningIngest ingest) {
        return ingest.count("podium.source.records");
    }
}
