package io.podium.api;

import static io.podium.api.ApiServer.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebFilesTest {
    @AutoClose
    private static final ApiServer API = new ApiServer(new ScriptedCounter());

    private static HttpResponse<byte[]> get(String path, String... headers) {
        return API.send("GET", path, BodyHandlers.ofByteArray(), headers);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/?window=1h", "/example.html", "/history?video=a"})
    void pagesCarryAStrictPolicy(String path) {
        HttpResponse<byte[]> page = get(path);

        assertThat(header(page, "Content-Type")).startsWith("text/html");
        assertThat(header(page, "X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(header(page, "Content-Security-Policy"))
                .contains("default-src 'none';", "script-src 'self';", "require-trusted-types-for 'script'")
                .doesNotContain("unsafe");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/podium.js", "/podium-chart.js"})
    void scriptsAreCacheableAndOpenToOtherOrigins(String path) {
        HttpResponse<String> script = API.get(path);

        assertThat(header(script, "Content-Type")).startsWith("text/javascript");
        assertThat(header(script, "Access-Control-Allow-Origin")).isEqualTo("*");
        assertThat(header(script, "Cache-Control")).contains("public", "stale-if-error");
        assertThat(get(path, "If-None-Match", header(script, "ETag")).statusCode())
                .isEqualTo(304);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/page/uplot.js", "/page/uplot.css"})
    void thePlottingLibraryIsServedFromItsWebJar(String path) {
        HttpResponse<byte[]> file = get(path);

        assertThat(file.statusCode()).isEqualTo(200);
        assertThat(new String(file.body(), UTF_8)).contains("uplot");
    }

    @Test
    void thePlayerScriptIsUnderFiveKilobytesGzipped() {
        HttpResponse<byte[]> script = get("/podium.js", "Accept-Encoding", "gzip");

        assertThat(header(script, "Content-Encoding")).isEqualTo("gzip");
        assertThat(script.body().length).isLessThan(5000);
    }

    @Test
    void thePageKnowsExactlyTheCountriesThatTheApiTakes() {
        String script = new String(get("/page/countries.js").body(), UTF_8);
        List<String> codes = List.of(script.split("`", -1)[1].strip().split("\\s+"));

        assertThat(codes)
                .isEqualTo(Country.all().stream().skip(1).map(Country::code).toList());
    }

    @Test
    void withoutALanguagesFileThePageGetsNoMoreLanguages() {
        assertThat(new String(get("/page/languages.json").body(), UTF_8)).isEqualTo("{}");
    }

    @Test
    void theExampleClipCanBeReadInRanges() {
        HttpResponse<byte[]> part = get("/page/example.webm", "Range", "bytes=10-19");

        assertThat(part.statusCode()).isEqualTo(206);
        assertThat(part.body()).hasSize(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/page", "/page/", "/page/../../openapi.yaml", "/io/podium/api/defaults.properties"})
    void nothingElseOnTheClassPathIsServed(String path) {
        assertThat(get(path).statusCode()).isEqualTo(404);
    }

    @Test
    void filesAreReadOnly() {
        assertThat(API.send("POST", "/", BodyHandlers.discarding()).statusCode())
                .isEqualTo(405);
    }
}
