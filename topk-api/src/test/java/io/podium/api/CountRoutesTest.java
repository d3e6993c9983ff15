package io.podium.api;

import static io.podium.api.ApiServer.eventually;
import static io.podium.api.ApiServer.header;
import static io.podium.api.ApiServer.parse;
import static io.podium.api.SampleLists.key;
import static io.podium.api.SampleLists.list;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Window;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** The API as {@code podium run} has it: a counter in the same context, and no Redis. */
class CountRoutesTest {
    private static final ScriptedCounter COUNTER = new ScriptedCounter();

    private static ApiServer api;

    @BeforeAll
    static void start() {
        api = new ApiServer(COUNTER, "podium.api.max-lag=1h", "podium.cors.allowed-origins=https://www.example.com");
    }

    @BeforeEach
    void recover() {
        COUNTER.gate = CompletableFuture.completedFuture(null);
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    private static String batch(List<String> ids) {
        return ids.stream()
                .map(id -> "id=" + UriUtils.encode(id, UTF_8))
                .collect(Collectors.joining("&", "/v1/videos?", ""));
    }

    @Test
    void countHasTheDocumentedShapeAndHeaders() {
        HttpResponse<String> answer = api.get("/v1/videos/abc/views");

        assertThat(answer.body()).isEqualToIgnoringWhitespace("""
                {"videoId": "abc", "views": 3000, "windows": {"1h": 3, "1d": 30, "7d": 150, "30d": 300}, "to": "2025-01-05T10:05:30Z"}
                """);
        assertThat(header(answer, "Cache-Control")).isEqualTo(ApiServer.CACHEABLE);
        assertThat(header(answer, "Vary")).isEqualTo("Origin, Accept-Encoding");
        assertThat(api.get("/v1/videos/abc/views", "If-None-Match", header(answer, "ETag"))
                        .statusCode())
                .isEqualTo(304);
        assertThat(api.json("/v1/videos/abc/views?country=vn").get("views").asLong())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "a,b", "a;b=c", "a b+c", "100%", "%2F", "a?b#c&d", "../x", "é🎬", "views", "a\\b"})
    void anyIdWorksWhenPercentEncoded(String id) {
        JsonNode one = api.json("/v1/videos/" + UriUtils.encode(id, UTF_8) + "/views");

        assertThat(one.get("videoId").asString()).isEqualTo(id);
        assertThat(api.json(batch(List.of(id))).get("videos")).containsExactly(one);
    }

    @Test
    void bareSemicolonDoesNotNameAnotherVideo() {
        assertThat(api.json("/v1/videos/a;b/views").get("videoId").asString()).isEqualTo("a;b");
    }

    @Test
    void batchKeepsTheOrderAskedAndItsRepeats() {
        List<String> ids = List.of("z", "a", "z", "mm");

        assertThat(api.json(batch(ids)).findValuesAsString("videoId")).isEqualTo(ids);
    }

    @Test
    void batchTakesAHundredOfTheLongestIdsAndNoMore() {
        List<String> ids = IntStream.rangeClosed(100, 200)
                .mapToObj(i -> i + "/".repeat(125))
                .toList();

        assertThat(api.json(batch(ids.subList(0, 100))).get("videos")).hasSize(100);
        assertThat(api.refusal(batch(ids), 400)).contains("1 to 100");
    }

    @Test
    void endlessRequestLineIsRefused() {
        String path = "/v1/videos?id=" + "x".repeat(64 * 1024);

        assertThat(api.send("GET", path, HttpResponse.BodyHandlers.discarding()).statusCode())
                .isEqualTo(414);
    }

    @Test
    void badIdIsNamed() {
        for (String path : List.of(
                "/v1/videos",
                "/v1/videos?id",
                "/v1/videos?id=a&id=",
                "/v1/videos/a%0Ab/views",
                "/v1/videos/" + "x".repeat(129) + "/views")) {
            assertThat(api.refusal(path, 400)).startsWith("id ");
        }
    }

    @Test
    void unreachableCounterGivesAStaleCountOrNone() {
        JsonNode before = api.json("/v1/videos/seen/views");
        double stale = api.count("podium.api.stale.answers", "kind", "count");
        COUNTER.fail();

        eventually().untilAsserted(() -> {
            assertThat(api.json("/v1/videos/seen/views")).isEqualTo(before);
            assertThat(api.count("podium.api.stale.answers", "kind", "count")).isGreaterThan(stale);
        });
        api.refusal("/v1/videos/unseen/views", 503);
        api.refusal("/v1/videos/seen/views?country=VN", 503);
        api.refusal("/v1/videos?id=seen&id=unseen", 503);
    }

    @Test
    void statusNamesTheHoldUpUntilTheListsAreCurrent() {
        HttpResponse<String> answer = api.get("/v1/status");
        JsonNode waiting = parse(answer.body());

        assertThat(header(answer, "Cache-Control")).isEqualTo("no-store");
        assertThat(waiting.get("store").asString()).isEqualTo("empty");
        assertThat(waiting.get("partitions")).hasSize(2);
        assertThat(waiting.at("/holdUp/stage").asString()).isEqualTo("counting");
        assertThat(waiting.at("/holdUp/partition").asInt()).isEqualTo(1);

        Instant to = Instant.now().minusSeconds(10);
        Window.EVERY.forEach(window -> api.publish(list(key(window, ""), to)));
        eventually().untilAsserted(() -> {
            JsonNode current = api.json("/v1/status");
            assertThat(current.get("holdUp").isNull()).isTrue();
            assertThat(current.findValues("lagSeconds")).hasSize(Window.COUNT).allMatch(lag -> lag.asDouble() > 9);
        });
    }
}
