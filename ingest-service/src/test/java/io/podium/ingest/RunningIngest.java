package io.podium.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.View;
import io.podium.platform.kafka.Namespace;
import io.podium.testing.KafkaBroker;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.server.WebFilter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The service on a free port, in a namespace of its own. */
final class RunningIngest implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final KafkaBroker broker;
    private final ConfigurableApplicationContext context;
    private final String topic;
    private final int port;

    @EnableAutoConfiguration
    @Import(IngestConfiguration.class)
    static class IngestApplication {
        @Bean
        WebFilter markWebFlux() {
            return (exchange, chain) -> {
                exchange.getResponse().getHeaders().set("X-WebFlux", "true");
                return chain.filter(exchange);
            };
        }
    }

    RunningIngest(KafkaBroker broker, String... flags) {
        List<String> arguments = new ArrayList<>(List.of(
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.main.banner-mode=off",
                "--management.endpoint.health.group.ingest-only.include=ingest",
                "--podium.namespace=n" + UUID.randomUUID(),
                "--podium.kafka.bootstrap-servers=" + broker.bootstrapServers()));
        arguments.addAll(List.of(flags));
        this.broker = broker;
        this.context = new SpringApplicationBuilder(IngestApplication.class).run(arguments.toArray(String[]::new));
        this.topic = context.getBean(Namespace.class).topics().views();
        this.port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    /** A view that counts, with more fields if they are given as {@code ,"name":value}. */
    static String view(String video, String moreFields) {
        return "{\"videoId\":\"%s\",\"sessionId\":\"%s\",\"watchedSec\":45%s}"
                .formatted(video, UUID.randomUUID(), moreFields);
    }

    static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }

    int port() {
        return port;
    }

    String topic() {
        return topic;
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    <T> T bean(String name, Class<T> type) {
        return context.getBean(name, type);
    }

    HttpResponse<String> post(String body, String... headers) {
        return postAsync(body.getBytes(UTF_8), headers).join();
    }

    CompletableFuture<HttpResponse<String>> postAsync(byte[] body, String... headers) {
        return send("POST", "/v1/views", body, headers);
    }

    CompletableFuture<HttpResponse<String>> send(String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    int readiness() {
        return send("GET", "/actuator/health/ingest-only", new byte[0]).join().statusCode();
    }

    /** What Kafka holds of one video. */
    List<View> logged(String video) {
        return broker.views(topic).stream()
                .filter(view -> view.video().toString().equals(video))
                .toList();
    }

    /** The sum of the counters with this name and these tags. */
    double count(String name, String... tags) {
        return bean(MeterRegistry.class).get(name).tags(tags).counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    double gauge(String name) {
        return bean(MeterRegistry.class).get(name).gauge().value();
    }

    @Override
    public void close() {
        context.close();
    }
}
