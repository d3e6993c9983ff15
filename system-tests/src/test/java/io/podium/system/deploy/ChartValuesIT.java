package io.podium.system.deploy;

import static io.podium.system.deploy.Manifests.PRODUCTION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
            news.databaseUrl=jdbc:postgresql://db/p?password=x    | databaseUrl
            backup.enabled=true                                   | needs backup.claim
            news.auth.issuer=https://id.example                   | audience
            news.enabled=true,news.api.autoscaling.minReplicas=7  | news.api.autoscaling.minReplicas must not be above
            ingress.enabled=true                                  | host
            adminIngress.enabled=true,adminIngress.host=a.example | without a token
            """)
    void badValuesAreRefusedByName(String values, String complaint) {
        Programs.ProgramResult result = Manifests.helmTemplate("--set=" + values);

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains(complaint);
    }

    @Test
    void ingressesRouteEveryPathAndOnlyTheAdminOneReachesAdminRoutes() throws IOException {
        List<JsonNode> objects = Manifests.chart(
                PRODUCTION, Manifests.NEWS, "--set=adminIngress.enabled=true,adminIngress.host=admin.example.com");
        List<String> paths = servedPaths();

        assertThat(paths).contains("/v1/views", "/v1/admin/export", "/page/page.js");
        for (String path : paths) {
            String service = serviceOf(path);
            assertThat(backend(objects, "podium-admin", path)).as(path).contains(service);
            assertThat(backend(objects, "podium-public", path))
                    .as(path)
                    .isEqualTo(path.startsWith("/v1/admin") ? Optional.empty() : Optional.of(service));
        }
        assertThat(backend(objects, "podium-public", "/actuator/prometheus")).isEmpty();
    }

    @Test
    void theRuleObjectHoldsEveryRuleNarrowedToItsSiteAndLinkedToTheRunbook() {
        List<JsonNode> rules = Manifests.ofKind(
                        Manifests.chart(PRODUCTION, Manifests.NEWS, "--set=namespace=films"), "PrometheusRule")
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

    @Test
    void theSourceIsIngestsAlone() {
        List<JsonNode> objects = Manifests.chart(
                PRODUCTION,
                "--set-json=source={\"topic\":\"t\",\"clientSecret\":\"events\",\"where\":[\"a=b,c\",\"d!=e\"]}",
                "--set=settings.source\\.threads=2");

        assertThat(Container.ofChart(objects, "ingest").variables())
                .containsEntry("PODIUM_SOURCE_TOPIC", "t")
                .containsEntry("PODIUM_SOURCE_WHERE_0", "a=b,c")
                .containsEntry("PODIUM_SOURCE_WHERE_1", "d!=e")
                .containsEntry("PODIUM_SOURCE_CONFIG_FILE", "/etc/podium/source/client.properties")
                .containsEntry("PODIUM_SOURCE_THREADS", "2");
        assertThat(Container.ofChart(objects, "api").variables().keySet()).noneMatch(name -> name.contains("SOURCE"));
    }

    @Test
    void theObjectsSuitACloud() {
        List<JsonNode> objects = Manifests.chart(
                PRODUCTION, "--set=serviceAccountAnnotations.role=kafka,ingest.serviceAnnotations.balancer=on");
        Function<String, JsonNode> first =
                kind -> Manifests.ofKind(objects, kind).findFirst().orElseThrow();

        assertThat(Manifests.ofKind(objects, "ServiceAccount")
                        .map(account -> account.at("/metadata/annotations/role").asString("")))
                .containsExactlyInAnyOrder("kafka", "");
        assertThat(Manifests.ofKind(objects, "Service")
                        .filter(service -> service.at("/metadata/annotations").has("balancer")))
                .map(service -> service.at("/metadata/name").asString())
                .containsExactly("podium-ingest");
        assertThat(first.apply("CronJob")
                        .at("/spec/jobTemplate/spec/ttlSecondsAfterFinished")
                        .asInt())
                .isEqualTo(3600);
        JsonNode counter = first.apply("StatefulSet").at("/spec/template/spec");
        assertThat(counter.at("/containers/0/lifecycle/preStop/exec/command/1").asString())
                .isEqualTo("120");
        assertThat(counter.path("terminationGracePeriodSeconds").asInt()).isEqualTo(170);
        assertThat(Container.ofChart(objects, "ingest").variables())
                .containsEntry("PODIUM_KAFKA_INSTALLATION", "charts/podium");
    }

    @Test
    void newsIsOffByDefault() {
        assertThat(Manifests.helmTemplate(PRODUCTION).succeeded()).doesNotContainIgnoringCase("news");
    }

    @Test
    void aSettingReachesOnlyThePodsThatReadIt() {
        List<JsonNode> objects = Manifests.chart(
                PRODUCTION,
                Manifests.NEWS,
                "--set=settings.news\\.crawler\\.fetches=9,settings.news\\.fetch-timeout=9s");
        Function<String, Stream<String>> readersOf = variable -> Stack.SERVICES.stream()
                .filter(name -> Container.ofChart(objects, name).variables().containsKey(variable));

        assertThat(readersOf.apply("PODIUM_NEWS_CRAWLER_FETCHES")).containsExactly("news-crawler");
        assertThat(readersOf.apply("PODIUM_NEWS_FETCH_TIMEOUT"))
                .containsExactly("news-crawler", "news-stories", "news-api");
        assertThat(readersOf.apply("PODIUM_INGEST_TRUSTED_PROXIES")).containsExactly("ingest", "news-api");
        assertThat(readersOf.apply("PODIUM_ADMIN_TOKEN")).containsExactly("ingest", "api", "news-api");
    }

    private static String serviceOf(String path) {
        if (path.matches(
                "/(news|r|img|v1/(feed|stories|topics|sources|me|events|admin/(sources|articles|stories)))(/.*)?")) {
            return "podium-news-api";
        }
        if (path.startsWith("/v1/websub")) {
            return "podium-news-crawler";
        }
        return path.matches("/v1/(views|admin/(import|restore|videos/.*|voids.*))") ? "podium-ingest" : "podium-api";
    }

    private static List<String> servedPaths() throws IOException {
        JsonNode openApi;
        try (var file = ChartValuesIT.class.getResourceAsStream("/openapi.yaml")) {
            openApi =
                    Manifests.documents(new String(file.readAllBytes(), UTF_8)).get(0);
        }
        List<String> paths = new ArrayList<>(openApi.path("paths").propertyNames());
        for (String folder :
                List.of("topk-api/src/main/resources/podium-web", "platform/src/main/resources/podium-shared-web")) {
            Path web = Programs.ROOT.resolve(folder);
            try (Stream<Path> files = Files.walk(web)) {
                files.filter(Files::isRegularFile).forEach(file -> paths.add("/" + web.relativize(file)));
            }
        }
        paths.removeIf(path -> path.startsWith("/actuator") || path.equals("/index.html"));
        return paths;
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
