package io.podium.api;

import static io.podium.api.ApiServer.eventually;
import static io.podium.api.ApiServer.header;
import static io.podium.api.ApiServer.parse;
import static io.podium.api.SampleLists.TO;
import static io.podium.api.SampleLists.key;
import static io.podium.api.SampleLists.list;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.Window;
import io.podium.testing.OpenApiContract;
import io.podium.testing.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ListRoutesTest {
    private static final String VIETNAM = "/v1/top?window=1h&country=VN";

    private static RedisServer redis;
    private static ApiServer api;

    @BeforeAll
    static void start() {
        redis = RedisServer.launch();
        api = new ApiServer(null, "podium.redis.url=" + redis.url(), "podium.redis.timeout=20s");
        String[] thousand = IntStream.range(0, 1000).mapToObj(i -> "v" + i).toArray(String[]::new);
        api.publish(list(key(Window.HOUR, "VN"), TO, "dQw4w9WgXcQ", "b"));
        api.publish(list(key(Window.DAY, "GB"), TO, "</script>\"\\", "🎬 é"));
        api.publish(list(key(Window.DAY, "XK"), TO));
        api.publish(list(key(Window.HOUR, ""), TO));
        for (Window window : List.of(Window.DAY, Window.MONTH, Window.ALL)) {
            api.publish(list(key(window, ""), TO, thousand));
        }
    }

    @AfterAll
    static void stop() {
        api.close();
        redis.close();
    }

    @Test
    void listHasTheDocumentedShapeAndHeaders() {
        HttpResponse<String> answer = api.get(VIETNAM);

        assertThat(answer.body()).isEqualToIgnoringWhitespace("""
                {"window": "1h", "country": "VN", "filter": {}, "from": "2025-01-05T09:05:00Z", "to": "2025-01-05T10:05:30Z",
                 "generated_at": "2025-01-05T10:05:34.010Z",
                 "videos": [{"rank": 1, "videoId": "dQw4w9WgXcQ", "views": 2}, {"rank": 2, "videoId": "b", "views": 1}]}
                """);
        assertThat(header(answer, "Cache-Control")).isEqualTo(ApiServer.CACHEABLE);
        assertThat(header(answer, "Vary")).isEqualTo("Accept-Encoding");
        assertThat(header(answer, "Access-Control-Allow-Origin")).isEqualTo("*");
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/top, 1d, , 2025-01-04T10:05:00Z, 100",
        "/views/top?window=24h&country=&k=1000, 1d, , 2025-01-04T10:05:00Z, 1000",
        "/v1/top?window=1mo&k=1&details=true, 30d, , 2024-12-06T10:00:00Z, 1",
        "/v1/top?window=all&country&utm_source=x, all, , , 100",
        "/v1/top?country=uk, 1d, GB, 2025-01-04T10:05:00Z, 2",
        "/v1/top?country=XK, 1d, XK, 2025-01-04T10:05:00Z, 0"
    })
    void defaultsAndAliasesChooseTheList(String path, String window, String country, String from, int videos) {
        JsonNode list = api.json(path);

        assertThat(list.get("window").stringValue()).isEqualTo(window);
        assertThat(list.get("country").stringValue(null)).isEqualTo(country);
        assertThat(list.get("from").stringValue(null)).isEqualTo(from);
        assertThat(list.get("videos")).hasSize(videos);
    }

    @Test
    void noRequestForAListPassesThroughWebFlux() {
        assertThat(List.of(
                        api.get("/v1/top?k=7&country=vn&window=1h&nonce=1"),
                        api.get("/views/top?details=true"),
                        api.get(VIETNAM, "If-None-Match", "*")))
                .allMatch(answer ->
                        answer.statusCode() < 400 && header(answer, "X-WebFlux").isEmpty());
        assertThat(header(api.get("/v1/countries"), "X-WebFlux")).isNotEmpty();
    }

    @Test
    void idsStayText() {
        assertThat(api.json("/v1/top?country=GB").findValuesAsString("videoId"))
                .containsExactly("</script>\"\\", "🎬 é");
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/top?window=2w, window",
        "/v1/top?window=, window",
        "/v1/top?window=1h&window=1d, window",
        "/v1/top?country=XX, country",
        "/v1/top?country=Vietnam, country",
        "/v1/top?k=0, k",
        "/v1/top?k=1001, k",
        "/v1/top?k=1.5, k",
        "/v1/top?k=99999999999999999999, k",
        "/v1/top?k, k",
        "/v1/top?details=maybe, details",
        "/v1/countries?window=2w, window"
    })
    void badParameterIsNamed(String path, String parameter) {
        assertThat(api.refusal(path, 400)).startsWith(parameter + " must ");
    }

    @Test
    void listThatWasNeverPublishedIsNotAnEmptyList() {
        assertThat(api.refusal("/v1/top?country=FR", 503)).contains("not been published");
    }

    @Test
    void tagHoldsUntilTheListChanges() {
        String path = "/v1/top?country=DE";
        api.publish(list(key(Window.DAY, "DE"), TO, "a", "b"));
        eventually().untilAsserted(() -> api.json(path));
        String tag = header(api.get(path), "ETag");

        for (String held : List.of(tag, tag.substring("W/".length()), "\"other\", " + tag, "*")) {
            HttpResponse<String> answer = api.get(path, "If-None-Match", held);
            assertThat(answer.statusCode()).isEqualTo(304);
            assertThat(header(answer, "ETag")).isEqualTo(tag);
            assertThat(header(answer, "Cache-Control")).isEqualTo(ApiServer.CACHEABLE);
        }
        assertThat(api.get(path, "If-None-Match", "rubbish").statusCode()).isEqualTo(200);
        assertThat(api.get(path + "&k=1", "If-None-Match", tag).statusCode()).isEqualTo(200);

        api.publish(list(key(Window.DAY, "DE"), TO, "b", "a"));
        eventually().until(() -> api.get(path, "If-None-Match", tag).statusCode() == 200);
        assertThat(api.json(path).findValuesAsString("videoId")).containsExactly("b", "a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gzip, deflate, br | true
            br, GZIP;q=0.5    | true
            *                 | true
            gzip;q=0          | false
            *, gzip; q=0.000  | false
            identity          | false
            """)
    void gzipGoesOnlyToThoseWhoAcceptIt(String accepted, boolean gzipped) throws IOException {
        HttpResponse<InputStream> answer =
                api.send("GET", VIETNAM, BodyHandlers.ofInputStream(), "Accept-Encoding", accepted);

        assertThat(header(answer, "Content-Encoding")).isEqualTo(gzipped ? "gzip" : "");
        try (InputStream body = gzipped ? new GZIPInputStream(answer.body()) : answer.body()) {
            assertThat(new String(body.readAllBytes(), UTF_8))
                    .isEqualTo(api.get(VIETNAM).body());
        }
    }

    @Test
    void headHasTheHeadersOfGet() {
        HttpResponse<String> head = api.send("HEAD", VIETNAM, BodyHandlers.ofString());

        assertThat(head.body()).isEmpty();
        assertThat(head.headers()).isEqualTo(api.get(VIETNAM).headers());
    }

    @Test
    void otherMethodsAreRefused() {
        HttpResponse<String> answer = api.send("POST", "/v1/top", BodyHandlers.ofString());

        assertThat(answer.statusCode()).isEqualTo(405);
        assertThat(header(answer, "Allow")).isEqualTo("GET, HEAD");
    }

    @Test
    void countriesAreThoseWithViewsInTheWindow() {
        ObjectNode countries = (ObjectNode) api.json("/v1/countries");
        assertThat(countries.remove("regions").path("EU")).hasSize(27);
        assertThat((JsonNode) countries).isEqualTo(parse("""
                {"window": "1d", "to": "2025-01-05T10:05:30Z", "countries": ["GB", "VN"]}
                """));
        assertThat(api.json("/v1/countries?window=1h").get("countries")).isEmpty();
    }

    @Test
    void servedDescriptionCatchesAnAnswerThatDiffersFromIt() {
        String yaml = api.get("/openapi.yaml").body();
        HttpResponse<String> answer = api.get(VIETNAM);

        new OpenApiContract(yaml).check(answer);
        OpenApiContract renamed = new OpenApiContract(yaml.replace("generated_at", "generatedAt"));
        assertThatThrownBy(() -> renamed.check(answer)).hasMessageContaining("generatedAt");
    }

    @Test
    void metricsGiveEachWindowsAge() {
        eventually()
                .untilAsserted(() -> assertThat(api.get("/actuator/prometheus").body())
                        .containsPattern("podium_api_list_age_seconds\\{window=\"30d\"} -?\\d"));
    }

    @Test
    void withNoCounterCountsAreRefusedAndStatusSaysWhy() {
        assertThat(api.refusal("/v1/videos/a/views", 503)).contains("counter");
        assertThat(api.json("/v1/status").get("counter").asString()).isEqualTo("down");
    }
}
