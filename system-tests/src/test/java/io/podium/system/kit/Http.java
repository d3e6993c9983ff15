package io.podium.system.kit;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.testing.OpenApiContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One port of one process. Every answer is checked against the OpenAPI file. */
public record Http(String url) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final OpenApiContract CONTRACT = OpenApiContract.fromClassPath();

    static Http onLoopback(int port) {
        return new Http("http://127.0.0.1:" + port);
    }

    public int port() {
        return URI.create(url).getPort();
    }

    public HttpResponse<String> get(String path) {
        return CONTRACT.check(send(request(path)));
    }

    /** The body of an answer that must be 200. */
    public JsonNode json(String path) {
        return body(get(path), 200);
    }

    /** For counts and feeds, which answer 503 while their source is slow or still starting. */
    public JsonNode jsonOnceAvailable(String path) {
        return body(sendOnceAvailable(request(path)), 200);
    }

    /** The status alone, which also suits a path outside the API; 0 while nothing listens. */
    public int status(String path) {
        try {
            return send(request(path)).statusCode();
        } catch (UncheckedIOException notListening) {
            return 0;
        }
    }

    /** The sum of the Prometheus series whose name and labels match the pattern. */
    public double metric(String pattern) {
        Pattern series = Pattern.compile(pattern);
        return send(request("/actuator/prometheus"))
                .body()
                .lines()
                .filter(line -> series.matcher(line).lookingAt())
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** Posts views that must all be accepted. */
    public void post(List<Playback> views) {
        HttpRequest.Builder post = request("/v1/views")
                .header("Content-Type", "application/json")
                .header("User-Agent", "Mozilla/5.0")
                .POST(BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(views)));
        // As a real client does. Views that did land come again as repeats, so they still count once.
        HttpResponse<String> answer = sendOnceAvailable(post);
        assertThat(body(answer, 202).path("accepted").asInt()).as(answer::body).isEqualTo(views.size());
    }

    /** Sends again for as long as the answer is 503. */
    public static HttpResponse<String> sendOnceAvailable(HttpRequest.Builder request) {
        return Patience.await("an answer other than 503 from " + request.build().uri())
                .until(() -> CONTRACT.check(send(request)), answer -> answer.statusCode() != 503);
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofSeconds(60));
    }

    private static JsonNode body(HttpResponse<String> answer, int status) {
        assertThat(answer.statusCode())
                .as("%s: %s", answer.uri(), answer.body())
                .isEqualTo(status);
        return JsonMapper.shared().readTree(answer.body());
    }

    /** Sends without the check against the OpenAPI file, which is too slow for load. */
    public static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return CLIENT.send(request.build(), BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
