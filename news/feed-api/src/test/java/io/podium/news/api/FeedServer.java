package io.podium.news.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.ReaderTokens;
import io.podium.testing.KafkaBroker;
import io.podium.testing.MovableClock;
import io.podium.testing.OpenApiContract;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.web.server.WebFilter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The feed API on a real port, with a clock that stands still. Every answer to {@link #call} is held against the OpenAPI file. */
final class FeedServer implements AutoCloseable {
    static final String SECRET = "only-for-the-tests-of-the-feed-api";
    static final String ADMIN = "admin-token";
    static final KafkaBroker KAFKA = KafkaBroker.started();

    private static final OpenApiContract CONTRACT = OpenApiContract.fromClassPath();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(KAFKA::close));
    }

    @EnableAutoConfiguration
    @Import(FeedApiConfiguration.class)
    static class FeedApplication {
        @Bean
        WebFilter markWebFlux() {
            return (exchange, chain) -> {
                exchange.getResponse().getHeaders().set("X-WebFlux", "true");
                return chain.filter(exchange);
            };
        }
    }

    final MovableClock clock;
    private final ConfigurableApplicationContext context;

    FeedServer(MovableClock clock, String database, String... properties) {
        this.clock = clock;
        context = new SpringApplicationBuilder(FeedApplication.class)
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "server.shutdown=immediate",
                        "podium.kafka.bootstrap-servers=" + KAFKA.bootstrapServers(),
                        "podium.admin.token=" + ADMIN,
                        "podium.news.auth.secret=" + SECRET,
                        "podium.news.database.url=" + database)
                .properties(properties)
                .initializers(starting -> ((GenericApplicationContext) starting)
                        .registerBean("standingClock", Clock.class, () -> clock, bean -> bean.setPrimary(true)))
                .run();
    }

    static String tokenOf(String reader) {
        return ReaderTokens.issue(
                AuthSettings.ofSecret("", SECRET), reader, Instant.now().plus(Duration.ofHours(1)));
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** Asserts again and again, while so much time passes that nothing built before is served. */
    void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .untilAsserted(() -> {
                    clock.advance(Duration.ofSeconds(15));
                    assertion.run();
                });
    }

    <T> HttpResponse<T> send(
            String method, String path, String body, HttpResponse.BodyHandler<T> handler, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(
                        "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path))
                .timeout(Duration.ofMinutes(1))
                .header("User-Agent", "Mozilla/5.0")
                .method(method, BodyPublishers.ofString(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return HTTP.sendAsync(request.build(), handler).join();
    }

    /** The token may be empty, and the body's JSON may have single quotes. */
    HttpResponse<String> call(String token, String method, String path, String body) {
        String[] headers = token.isEmpty() ? new String[0] : new String[] {"Authorization", "Bearer " + token};
        return CONTRACT.check(send(method, path, body.replace('\'', '"'), BodyHandlers.ofString(), headers));
    }

    HttpResponse<String> get(String path) {
        return call("", "GET", path, "");
    }

    JsonNode json(String token, String method, String path, String body, int status) {
        HttpResponse<String> answer = call(token, method, path, body);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
        return JsonMapper.shared().readTree(answer.body());
    }

    JsonNode json(String token, String path) {
        return json(token, "GET", path, "", 200);
    }

    JsonNode json(String path) {
        return json("", path);
    }

    /** One field of each story on a page. */
    static List<String> each(JsonNode page, String field) {
        return page.path("stories")
                .valueStream()
                .map(story -> story.path(field).asString())
                .toList();
    }

    /** One field of each story, from the first page to the last. The path must have a query. */
    List<String> pageThrough(String token, String path, String field, Runnable betweenPages) {
        JsonNode page = json(token, path);
        List<String> values = new ArrayList<>(each(page, field));
        while (page.hasNonNull("nextCursor")) {
            betweenPages.run();
            page = json(token, path + "&cursor=" + page.path("nextCursor").asString());
            values.addAll(each(page, field));
        }
        return values;
    }

    @Override
    public void close() {
        context.close();
    }
}
