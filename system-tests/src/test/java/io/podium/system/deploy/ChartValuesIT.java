package io.podium.system.deploy;

import static io.podium.system.deploy.Manifests.PRODUCTION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What the chart renders, and what it refuses. */
class ChartValuesIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            counter.replica=3                                     | replica
            partitions=0                                          | partitions
            namespace=My_Site                                     | namespace
            kafka.bootstrapServers=http://kafka                   | bootstrapServers
            redis.url=redis://:hunter2@redis                      | url
            settings.ingest\\.session-secrets=in-the-clear        | session-secrets
            settings.counter\\.threads=4                          | is set by the chart
            counter.resources.limits.memory=null                  | memory
            counter.replicas=1                                    | a standby needs another counter
            api.autoscaling.minReplicas=7                         | must not be above maxReplicas
            reconcile.enabled=true                                | the archive has to outlive
            ingress.enabled=true                                  | host
            adminIngress.enabled=true,adminIngress.host=a.example | without a token
            """)
    void badValuesAreRefusedByName(String values, String complaint) {
        Programs.Result result = Manifests.helmTemplate("--set=" + values);

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains(complaint);
    }

    @Test
    void ingressesRouteEveryPathAndOnlyTheAdminOneReachesAdminRoutes() throws IOException {
        List<JsonNode> objects =
                Manifests.chart(PRODUCTION, "--set=adminIngress.enabled=true,adminIngress.host=admin.example.com");
        List<String> paths = servedPaths();

        assertThat(paths).contains("/v1/views", "/v1/admin/export", "/page/page.js");
        for (String path : paths) {
            String service = path.matches("/v1/(views|admin/import|admin/videos/.*)") ? "podium-ingest" : "podium-api";
            assertThat(backend(objects, "podium-admin", path)).as(path).contains(service);
            assertThat(backend(objects, "podium-public", path))
                    .as(path)
                    .isEqualTo(path.startsWith("/v1/admin") ? Optional.empty() : Optional.of(service));
        }
        assertThat(backend(objects, "podium-public", "/actuator/prometheus")).isEmpty();
    }

    @Test
    void theRuleObjectHoldsEveryRuleNarrowedToItsSiteAndLinkedToTheRunbook() {
        List<JsonNode> rules = Manifests.ofKind(Manifests.chart(PRODUCTION, "--set=namespace=films"), "PrometheusRule")
                .flatMap(object -> object.at("/spec/groups").valueStream())
                .flatMap(group -> group.path("rules").valueStream())
                .toList();

        assertThat(rules).hasSameSizeAs(Manifests.rules());
        assertThat(rules.stream()
                        .flatMap(rule -> Prometheus.selectors(rule.path("expr").asString())))
                .allMatch(selector -> selector.contains("podium_namespace=\"films\""));
        assertThat(rules.stream().filter(rule -> rule.has("alert")))
                .allMatch(
                        alert -> alert.at("/annotations/runbook_url").asString().startsWith("https://"));
    }

    private static List<String> servedPaths() throws IOException {
        JsonNode openApi;
        try (var file = ChartValuesIT.class.getResourceAsStream("/openapi.yaml")) {
            openApi =
                    Manifests.documents(new String(file.readAllBytes(), UTF_8)).get(0);
        }
        Path web = Programs.ROOT.resolve("topk-api/src/main/resources/podium-web");
        try (Stream<Path> files = Files.walk(web)) {
            return Stream.concat(
                            openApi.path("paths").propertyNames().stream(),
                            files.filter(Files::isRegularFile).map(file -> "/" + web.relativize(file)))
                    .filter(path -> !path.startsWith("/actuator") && !path.equals("/index.html"))
                    .toList();
        }
    }

    private static Optional<String> backend(List<JsonNode> objects, String ingress, String path) {
        return Manifests.ofKind(objects, "Ingress")
                .filter(object -> object.at("/metadata/name").asString().equals(ingress))
                .flatMap(object -> object.at("/spec/rules/0/http/paths").valueStream())
                .filter(rule -> {
                    String prefix = rule.path("path").asString();
                    boolean exact = rule.path("pathType").asString().equals("Exact");
                    return path.equals(prefix) || (!exact && path.startsWith(prefix.replaceFirst("/?$", "/")));
                })
                .map(rule -> rule.at("/backend/service/name").asString())
                .findFirst();
    }
}
