package io.podium.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.Http;
import io.podium.system.kit.Patience;
import io.podium.system.kit.PodiumProcess;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real Prometheus and Pushgateway, with the Compose file's configuration at a faster pace. */
final class Prometheus implements AutoCloseable {
    private static final Pattern SELECTOR = Pattern.compile("[\\w:]+\\{[^}]*}");

    private final Http http;
    private final PodiumProcess server;
    private final PodiumProcess pushgateway;

    Prometheus(Stack stack, Path folder) throws IOException {
        stack.name("pushgateway", "pushgateway", 9091)
                .swap(
                        "/etc/podium/rules",
                        Programs.ROOT.resolve(Manifests.CHART + "/files/rules").toString());
        // Docker's resolver is not here, so the names that it would answer become addresses too.
        String config = stack.swapped(Manifests.read("deploy/prometheus/prometheus.yml")
                .replaceAll(
                        "dns_sd_configs: .\\{names: .([a-z-]+)., type: A, port: (\\d+)}.",
                        "static_configs: [{targets: ['$1:$2']}]"));
        Path file =
                Files.writeString(folder.resolve("prometheus.yml"), config.replace("interval: 15s", "interval: 3s"));
        http = stack.http("prometheus", 9090);
        server = Programs.serve(
                "prometheus",
                "--config.file=" + file,
                "--storage.tsdb.path=" + folder.resolve("prometheus"),
                "--web.listen-address=127.0.0.1:" + http.port());
        Http gateway = stack.http("pushgateway", 9091);
        pushgateway = Programs.serve(
                "prometheus-pushgateway", "--persistence.file=", "--web.listen-address=127.0.0.1:" + gateway.port());
        Patience.await("Prometheus and the Pushgateway")
                .failFast(() -> Stream.of(server, pushgateway).forEach(Programs::requireAlive))
                .until(() -> http.status("/-/ready") == 200 && gateway.status("/-/ready") == 200);
    }

    /** A quiet alert has no result, so what can be looked for is each series that it reads. */
    static Stream<String> selectors(String expression) {
        return SELECTOR.matcher(expression).results().map(MatchResult::group);
    }

    JsonNode query(String expression) {
        return api("query?query=" + URLEncoder.encode(expression, UTF_8)).path("result");
    }

    JsonNode api(String path) {
        HttpResponse<String> answer = Http.send(http.request("/api/v1/" + path));
        assertThat(answer.statusCode()).as("%s: %s", path, answer.body()).isEqualTo(200);
        return JsonMapper.shared().readTree(answer.body()).path("data");
    }

    @Override
    public void close() {
        server.close();
        pushgateway.close();
    }
}
