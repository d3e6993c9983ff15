package io.podium.system.deploy;

import static io.podium.system.kit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.podium.system.kit.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the shipped nginx and the image must not give away or lose. */
class LeaksIT {
    @Test
    void nginxLogsAFailureWithoutTheViewersAddress(@TempDir Path folder) throws IOException {
        Stack stopped = new Stack(folder).name("ingest", "ingest", 8080).name("api", "api", 8080);
        try (Nginx nginx = new Nginx(stopped, folder)) {
            assertThat(nginx.viewers.status("/v1/status")).isEqualTo(502);

            String log = await("the failure in the log").until(nginx::output, text -> text.contains("/v1/status 502"));

            String api = "127.0.0.1:" + stopped.port("api", 8080);
            assertThat(log.replace(api, "the API")).contains("the API").doesNotContain("127.0.0.1");
        }
    }

    @Test
    void nginxRefusesTheActuatorAndMarksWhatItPassesOnAsAViewers(@TempDir Path folder) throws IOException {
        HttpServer origin = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        origin.createContext("/", exchange -> {
            exchange.sendResponseHeaders(exchange.getRequestHeaders().containsKey("X-Forwarded-Proto") ? 204 : 200, -1);
            exchange.close();
        });
        origin.start();
        String address = "127.0.0.1:" + origin.getAddress().getPort();
        try (Nginx nginx =
                new Nginx(new Stack(folder).swap("ingest:8080", address).swap("api:8080", address), folder)) {
            // nginx takes the last for /x, and Spring for the metrics.
            assertThat(List.of("/actuator/prometheus", "/%61ctuator/health", "/actuator/prometheus;%2F..%2F..%2Fx"))
                    .extracting(nginx.viewers::status)
                    .containsExactly(404, 404, 204);
        } finally {
            origin.stop(0);
        }
    }

    @Test
    void nginxBelievesOnlyAProxyAboutAViewerKeepsPicturesBrieflyAndKnowsThatNewsIsOff(@TempDir Path folder)
            throws IOException {
        AtomicBoolean takenDown = new AtomicBoolean();
        HttpServer origin = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        origin.createContext("/", exchange -> {
            Headers sent = exchange.getRequestHeaders();
            exchange.getResponseHeaders().add("Cache-Control", "max-age=86400, public");
            exchange.sendResponseHeaders(takenDown.get() ? 404 : 200, 0);
            exchange.getResponseBody()
                    .write((sent.getFirst("CF-IPCountry") + " " + sent.getFirst("X-Forwarded-For")).getBytes(UTF_8));
            exchange.close();
        });
        origin.start();
        String address = "127.0.0.1:" + origin.getAddress().getPort();
        Stack stack = new Stack(folder)
                .swap("valid 200 1m", "valid 200 1s")
                .swap("resolver_timeout 2s", "resolver_timeout 1s");
        List.of("ingest", "api", "news-api").forEach(service -> stack.swap(service + ":8080", address));
        try (Nginx nginx = new Nginx(stack, folder)) {
            assertThat(List.of(Nginx.PROXY, "127.0.0.1"))
                    .map(from -> Programs.run(List.of(
                                    "curl",
                                    "--noproxy",
                                    "*",
                                    "--interface",
                                    from,
                                    "--header",
                                    "CF-IPCountry: BR",
                                    "--header",
                                    "X-Forwarded-For: 203.0.113.7",
                                    nginx.viewers.url() + "/v1/views"))
                            .succeeded())
                    .containsExactly("BR 203.0.113.7", "NO 127.0.0.1");

            assertThat(nginx.viewers.status("/img/1")).isEqualTo(200);
            takenDown.set(true);
            await("the picture to go").until(() -> nginx.viewers.status("/img/1") == 404);

            // The crawler's name is left to a resolver that does not know it.
            HttpResponse<String> off = Http.send(nginx.viewers.request("/v1/websub/0"));
            assertThat(off.statusCode()).isEqualTo(404);
            assertThat(off.body()).contains("News is not running");
        } finally {
            origin.stop(0);
        }
    }

    @Test
    void theImageKeepsItsWorkingFolderInAVolume() {
        assertThat(Manifests.read("Dockerfile").lines())
                .containsSubsequence("WORKDIR /var/lib/podium", "VOLUME /var/lib/podium", "FROM runtime AS podium");
    }
}
