package io.podium.system.faults;

import static io.podium.system.kit.Deployment.TOPICS;
import static io.podium.system.kit.Patience.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.platform.counts.RemoteVideoCounts;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Http;
import io.podium.system.kit.Playback;
import io.podium.system.kit.Release;
import io.podium.testing.KafkaBroker;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A few faults, with no bound on time. The tests share one site, which the last of them damages on purpose. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Isolated
class ShortScheduleIT {
    @TempDir
    private static Path folder;

    private static Trial trial;

    @BeforeAll
    static void start() throws Exception {
        trial = new Trial(folder, FaultTimings.QUICK, 20270105);
    }

    @AfterAll
    static void stop() {
        trial.close();
    }

    @Test
    @Order(1)
    void everyListIsExactAndEveryAcknowledgedViewIsKeptThroughFaults() throws Exception {
        trial.suffer(Fault.BAD_RECORDS, Fault.BAD_CLIENTS, Fault.REDIS_STOPPED);
        trial.suffer(Fault.COUNTER_KILLED_MID_REFILL);
        trial.suffer(Fault.COUNTER_FROZEN);
        trial.suffer(Fault.BROKER_KILLED);

        assertThat(trial.violations()).isEmpty();
        assertThat(trial.history.listsSeen()).isGreaterThan(10 * ListReader.WATCHED.size());
    }

    @Test
    @Order(2)
    void theQueryPortNeedsItsSecret() {
        HttpRequest.Builder query = trial.site
                .counters
                .get(0)
                .http()
                .request(RemoteVideoCounts.PATH)
                .POST(BodyPublishers.noBody());

        assertThat(Http.send(query).statusCode()).isEqualTo(401);
        assertThat(Http.send(query.setHeader("Authorization", "Bearer not-" + Site.LINK_SECRET))
                        .statusCode())
                .isEqualTo(401);
        assertThat(Http.send(query.setHeader("Authorization", "Bearer " + Site.LINK_SECRET))
                        .body())
                .contains("asks nothing");
    }

    @Test
    @Order(3)
    void aWrongKafkaPasswordIsNamedButNotShown() throws Exception {
        String refusal = Release.built(folder)
                .refusal(
                        "run",
                        "--port=0",
                        "--kafka=" + trial.site.brokers.secureServers(),
                        "--podium.kafka.config-file=" + trial.site.brokers.clientFile("mistyped"));

        assertThat(refusal).contains("refused the credentials").doesNotContain("mistyped");
        assertThat(folder.resolve("podium-data/logs/podium.log"))
                .content()
                .doesNotContain("mistyped", Brokers.PASSWORD);
    }

    @Test
    @Order(4)
    void theCheckerFindsADoubledViewAndALostOne() throws Exception {
        String servers = trial.site.brokers.plainServers();
        Http api = trial.site.apis.get(0).http();
        Country iceland = Country.parse("IS").orElseThrow();
        Playback planted = Playback.of("planted", "planted", iceland.code(), Instant.now());
        ClientHistory history = new ClientHistory();
        new Players(List.of(trial.site.ingests.get(0).http()), history).post(List.of(planted));
        history.saw(Chart.readAfter(api, Window.ALL, iceland, Instant.now()));
        assertThat(history.violations(servers, FaultTimings.QUICK.epoch())).isEmpty();

        // What a counter without transactions would do after a crash: it sends a delta again.
        for (ConsumerRecord<byte[], byte[]> record : KafkaBroker.records(servers, TOPICS.deltas())) {
            if (record.value() != null && new String(record.value(), ISO_8859_1).contains("planted")) {
                Delta copy = Delta.newBuilder()
                        .setCounts(Delta.parseFrom(record.value()).getCounts())
                        .build();
                BadRecords.send(trial, TOPICS.deltas(), record.partition(), copy.toByteArray());
            }
        }
        history.saw(await("the doubled view")
                .until(() -> Chart.read(api, Window.ALL, iceland), list -> list.viewsOf("planted") > 1));
        assertThat(history.violations(servers, FaultTimings.QUICK.epoch()))
                .singleElement()
                .asString()
                .contains("has planted=2 where the recount has planted=1");

        TopicPartition partition = new TopicPartition(
                TOPICS.views(),
                Administrator.PARTITIONER.partitionOf(planted.toView(ClientHistory.sessionKey(servers))));
        trial.site
                .brokers
                .admin()
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(-1)))
                .all()
                .get();
        assertThat(history.violations(servers, FaultTimings.QUICK.epoch()))
                .contains("1 acknowledged views are not in the topic");
    }
}
