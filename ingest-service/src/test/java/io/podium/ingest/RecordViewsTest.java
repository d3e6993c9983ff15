package io.podium.ingest;

import static io.podium.ingest.RunningIngest.json;
import static io.podium.ingest.RunningIngest.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.podium.core.Country;
import io.podium.core.SessionKey;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.ViewBatches;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.viewlog.ViewLog;
import io.podium.testing.KafkaBroker;
import io.podium.testing.Recount;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** What a player sees, and what Kafka then holds. */
@ExtendWith(SharedBroker.class)
class RecordViewsTest {
    private static final String TYPE = "Content-Type";

    private static RunningIngest ingest;

    @BeforeAll
    static void start(KafkaBroker broker) {
        ingest = new RunningIngest(broker, "--podium.ingest.ack-timeout=30s");
    }

    @AfterAll
    static void stop() {
        ingest.close();
    }

    @AfterEach
    void everyViewIsAccountedFor() {
        assertThat(ingest.count("podium.ingest.views")).isEqualTo(ingest.count("podium.ingest.views.received"));
        assertThat(ingest.gauge("podium.ingest.views.in.flight")).isZero();
        assertThat(ingest.gauge("podium.ingest.body.memory")).isZero();
    }

    @Test
    void aPlaybackIdReachesTheLogAsAHash() {
        for (String id : List.of("\"7\"", "7", "\"8\"", "null")) {
            assertThat(ingest.post(RunningIngest.view("heartbeat", ",\"playbackId\":" + id))
                            .statusCode())
                    .isEqualTo(202);
        }
        SessionKey key = ingest.bean(ViewLog.class).sessionKey();
        assertThat(ingest.logged("heartbeat"))
                .extracting(View::playback)
                .containsExactlyInAnyOrder(key.hash("7"), key.hash("7"), key.hash("8"), View.NO_PLAYBACK);
        assertThat(ingest.post(RunningIngest.view("heartbeat", ",\"playbackId\":{}"))
                        .body())
                .contains("invalid_playback_id");
    }

    @Test
    void beaconAndPreflightedPostAreBothLogged() {
        String origin = "https://www.example.com";
        HttpResponse<String> beacon = ingest.post(view("cors", ""), TYPE, "text/plain;charset=UTF-8", "Origin", origin);
        HttpResponse<String> preflight = ingest.send(
                        "OPTIONS", "/v1/views", new byte[0], "Origin", origin, "Access-Control-Request-Method", "POST")
                .join();
        HttpResponse<String> post = ingest.post(view("cors", ""), TYPE, "application/json", "Origin", origin);

        assertThat(List.of(beacon, preflight, post))
                .allMatch(answer -> answer.headers()
                        .allValues("Access-Control-Allow-Origin")
                        .equals(List.of("*")))
                .extracting(HttpResponse::statusCode)
                .containsExactly(202, 204, 202);
        assertThat(post.body()).isEqualTo("{\"accepted\":1,\"ignored\":0,\"rejected\":[]}");
        assertThat(post.headers().firstValue(TYPE)).hasValue("application/json");
        assertThat(ingest.logged("cors")).hasSize(2);
    }

    @Test
    void noPostPassesThroughWebFlux() {
        HttpResponse<String> post = ingest.send(
                        "POST", "/v1/views?nonce=1", view("direct", "").getBytes(UTF_8))
                .join();
        HttpResponse<String> other =
                ingest.send("GET", "/v1/views/", new byte[0]).join();

        assertThat(post.statusCode()).isEqualTo(202);
        assertThat(post.headers().firstValue("X-WebFlux")).isEmpty();
        assertThat(other.headers().firstValue("X-WebFlux")).isPresent();
    }

    @Test
    void everyFormOfBodyIsLogged() {
        String view = view("a&b=%zz+é", "");
        ingest.post(view, TYPE, "application/x-www-form-urlencoded");
        ingest.post(view, TYPE, "not a type");
        ingest.post("\uFEFF[" + view + "," + view + "]");
        ingest.post(view + "\r\n\n" + view + "\n", TYPE, "application/x-ndjson");
        ingest.postAsync(Gzip.of("{\"views\":[" + view + "]}"), "Content-Encoding", "gzip")
                .join();

        assertThat(ingest.logged("a&b=%zz+é")).hasSize(7);
    }

    @Test
    void oneBadViewDoesNotSinkItsBatch() {
        String brief = "{\"videoId\":\"mixed\",\"sessionId\":1,\"watchedSec\":3}";
        double tooOldBefore = ingest.count("podium.ingest.views", "outcome", "rejected", "reason", "too_old");

        HttpResponse<String> answer = ingest.post("[%s,%s,%s,%s]"
                .formatted(view("mixed", ""), brief, view("mixed", ""), view("mixed", ",\"viewedAt\":0")));

        assertThat(answer.statusCode()).isEqualTo(202);
        assertThat(answer.body())
                .startsWith("{\"accepted\":2,\"ignored\":1,\"rejected\":[{\"index\":3,\"code\":\"too_old\",\"reason\":")
                .contains("viewedAt must be at most 2d ago");
        assertThat(ingest.logged("mixed")).hasSize(2);
        assertThat(ingest.count("podium.ingest.views", "outcome", "rejected", "reason", "too_old"))
                .isEqualTo(tooOldBefore + 1);
    }

    @Test
    void batchOfOnlyBadViewsIsAProblemThatListsThem() {
        HttpResponse<String> answer = ingest.post("[{\"sessionId\":1}, 7]");

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.headers().firstValue(TYPE)).hasValue("application/problem+json");
        JsonNode problem = json(answer);
        assertThat(problem.get("detail").asString()).contains("videoId is required");
        assertThat(problem.get("rejected").findValuesAsString("code")).containsExactly("invalid_video_id", "malformed");
    }

    @Test
    void requestThatCannotBeReadIsRefusedWhole() {
        String view = view("refused", "");

        assertThat(ingest.post("").statusCode()).isEqualTo(400);
        assertThat(ingest.post("[" + view + ",").statusCode()).isEqualTo(400);
        assertThat(ingest.post(view, "Content-Encoding", "br").statusCode()).isEqualTo(415);
        assertThat(ingest.post((view + "\n").repeat(1001)).statusCode()).isEqualTo(413);
        assertThat(ingest.post(view + " ".repeat(3 << 20)).statusCode()).isEqualTo(413);
        assertThat(ingest.send("GET", "/v1/views", new byte[0]).join().statusCode())
                .isEqualTo(405);
        assertThat(ingest.logged("refused")).isEmpty();
    }

    @Test
    void requestAtBothLimitsIsTaken() {
        String views = (view("full", "") + "\n").repeat(1000);

        assertThat(ingest.post(views + " ".repeat((1 << 20) - views.length())).statusCode())
                .isEqualTo(202);
        assertThat(ingest.post("[]").statusCode()).isEqualTo(202);
        assertThat(ingest.logged("full")).hasSize(1000);
    }

    @Test
    void wrongDeviceClocksAreCorrected() {
        long before = System.currentTimeMillis();
        Instant deviceNow = Instant.ofEpochMilli(before).plus(Duration.ofHours(3));
        ingest.post("{\"views\":[%s],\"sentAt\":\"%s\"}"
                .formatted(view("fast", ",\"viewedAt\":\"" + deviceNow.minusSeconds(20) + "\""), deviceNow));
        ingest.post(view("2099", ",\"viewedAt\":\"2099-01-01T00:00:00Z\""));
        long after = System.currentTimeMillis();

        assertThat(ingest.logged("fast").get(0).viewedAtMillis()).isBetween(before - 20_000, after - 20_000);
        assertThat(ingest.logged("2099").get(0).viewedAtMillis()).isBetween(before, after);
    }

    @Test
    void codesThatNameNoCountryCountForTheWorld() {
        for (String code : List.of("T1", "XX", "ZZ", "")) {
            assertThat(ingest.post(view("tor", ""), "CF-IPCountry", code).statusCode())
                    .isEqualTo(202);
        }

        assertThat(ingest.logged("tor"))
                .hasSize(4)
                .allMatch(view -> view.country().isWorld());
    }

    @Test
    void countriesAreReadInAnyCaseAndLocale() {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            for (String code : List.of("XK", "UK", "gb", "GB", "in")) {
                ingest.post(view("case", ",\"country\":\"" + code + "\""));
            }
            ingest.post(view("case", ""), "cloudfront-viewer-country", "vn");
            assertThat(ingest.post("{}").body()).contains("invalid_video_id");
        } finally {
            Locale.setDefault(usual);
        }

        assertThat(ingest.logged("case"))
                .extracting(view -> view.country().code())
                .containsExactlyInAnyOrder("XK", "GB", "GB", "GB", "IN", "VN");
    }

    @Test
    void crawlersViewsAreIgnored() {
        HttpResponse<String> answer = ingest.post(view("crawled", ""), "User-Agent", "Mozilla/5.0 (Googlebot/2.1)");

        assertThat(answer.body()).startsWith("{\"accepted\":0,\"ignored\":1,");
        assertThat(ingest.logged("crawled")).isEmpty();
    }

    @Test
    void concurrentSessionsOfOneAddressCountOnceEach(KafkaBroker broker) {
        List<CompletableFuture<HttpResponse<String>>> answers = IntStream.range(0, 34)
                .mapToObj(i -> "{\"videoId\":\"class\",\"sessionId\":%d,\"watchedSec\":30}".formatted(Math.min(i, 29)))
                .map(body -> ingest.postAsync(body.getBytes(UTF_8)))
                .toList();

        assertThat(answers).allMatch(answer -> answer.join().statusCode() == 202);
        assertThat(ingest.logged("class"))
                .hasSize(34)
                .anyMatch(view -> view.session()
                        == ingest.bean(Namespace.class).sessionKey().hash("29"));
        assertThat(Recount.ofTopic(broker.bootstrapServers(), ingest.topic())
                        .counts(Country.WORLD, null, Instant.now().plusSeconds(60)))
                .containsEntry(VideoId.of("class"), 30L);
    }

    @Test
    void largeAppendIsSplitIntoRecordsOfTheRightPartitions(KafkaBroker broker) {
        Random random = new Random(1);
        List<View> views = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            views.add(new View(VideoId.of("viral"), random.nextLong(), Country.WORLD, i));
        }

        ingest.bean(ViewLog.class).append(views).join();

        assertThat(ingest.logged("viral").stream()
                        .mapToLong(View::viewedAtMillis)
                        .sorted()
                        .toArray())
                .isEqualTo(views.stream().mapToLong(View::viewedAtMillis).toArray());
        for (ConsumerRecord<byte[], byte[]> record : KafkaBroker.records(broker.bootstrapServers(), ingest.topic())) {
            assertThat(ViewBatches.decode(record.value()))
                    .extracting(ingest.bean(Namespace.class).partitioner()::partitionOf)
                    .containsOnly(record.partition());
        }
    }

    @Test
    void isReadyWhileKafkaAnswers() {
        await().atMost(Duration.ofMinutes(1)).until(() -> ingest.readiness() == 200);
    }
}
