package io.podium.system.deploy;

import static io.podium.system.deploy.Manifests.CHART;
import static io.podium.system.deploy.Manifests.PRODUCTION;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.Patience;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Helm against a real API server, which refuses what {@code helm lint} and a dry run let through. */
class ChartInstallIT {
    private static final List<String> WORKLOADS = List.of(
            "/apis/apps/v1/namespaces/%s/deployments",
            "/apis/apps/v1/namespaces/%s/statefulsets", "/apis/batch/v1/namespaces/%s/cronjobs");

    private static ControlPlane cluster;

    @BeforeAll
    static void startCluster(@TempDir Path folder) throws Exception {
        cluster = new ControlPlane(folder);
        for (String kind : List.of("ServiceMonitor", "PrometheusRule")) {
            defineOperatorKind(kind);
        }
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @ParameterizedTest
    @CsvSource({
        "small, --values=" + CHART + "/values.yaml, --set=news.enabled=false, 3",
        "large, " + PRODUCTION + ", '" + Manifests.NEWS + ",backup.enabled=true,backup.claim=backups', 8"
    })
    void installsUpgradesAndUninstallsUnderRestrictedPodSecurity(
            String namespace, String values, String news, int workloads) throws Exception {
        createRestricted(namespace);
        String in = "--namespace=" + namespace;

        assertThat(cluster.helm("install", "podium", CHART, in, values, news).succeeded())
                .contains("rollout status deployment/podium-api");
        List<JsonNode> templates = Manifests.podTemplates(workloads(namespace)).toList();
        assertThat(templates).hasSize(workloads);
        for (JsonNode template : templates) {
            ObjectNode pod = podOf(template);
            String pods = "/api/v1/namespaces/" + namespace + "/pods?dryRun=All";
            cluster.create(pods, pod.toString());

            pod.withObject("/spec/securityContext").remove("seccompProfile");
            HttpResponse<String> refused = cluster.post(pods, pod.toString());
            assertThat(refused.body()).contains("violates PodSecurity");
        }

        // A new chart version changes the labels, which must not reach a selector or a volume claim template.
        cluster.helm("upgrade", "podium", nextVersion(namespace), in, values, news, "--set=counter.replicas=9")
                .succeeded();
        assertThat(Manifests.podTemplates(workloads(namespace)))
                .allSatisfy(pod -> assertThat(pod.at("/spec/containers/0/image").asString())
                        .endsWith(":99.0.0"));
        assertThat(cluster.list(WORKLOADS.get(1).formatted(namespace))
                        .get(0)
                        .at("/spec/replicas")
                        .asInt())
                .isEqualTo(9);

        cluster.helm("uninstall", "podium", in).succeeded();
        assertThat(workloads(namespace)).isEmpty();
        assertThat(cluster.list("/api/v1/namespaces/" + namespace + "/services"))
                .isEmpty();
    }

    @Test
    void aMisspeltKubernetesFieldIsRefused() throws Exception {
        createRestricted("misspelt");

        Programs.ProgramResult result = cluster.helm(
                "install", "podium", CHART, "--namespace=misspelt", "--set=api.affinity.nodeAfinity.weight=1");

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.err()).contains("nodeAfinity");
    }

    private static String nextVersion(String namespace) {
        String folder = "system-tests/target/chart-" + namespace;
        cluster.helm("package", CHART, "--version=99.0.0", "--app-version=99.0.0", "--destination=" + folder)
                .succeeded();
        return folder + "/podium-99.0.0.tgz";
    }

    private static List<JsonNode> workloads(String namespace) throws Exception {
        List<JsonNode> found = new ArrayList<>();
        for (String path : WORKLOADS) {
            found.addAll(cluster.list(path.formatted(namespace)));
        }
        return found;
    }

    /** Pod Security is enforced on pods alone, so this is the pod that a controller would ask for. */
    private static ObjectNode podOf(JsonNode template) {
        ObjectNode pod = template.deepCopy().asObject().put("apiVersion", "v1").put("kind", "Pod");
        pod.withObject("/metadata").put("name", "pod");
        if (template.at("/spec/containers/0/name").asString().matches("counter|news-stories")) {
            ObjectNode volume = pod.withArray("/spec/volumes").addObject().put("name", "data");
            volume.putObject("persistentVolumeClaim").put("claimName", "data-pod");
        }
        return pod;
    }

    private static void createRestricted(String namespace) throws Exception {
        cluster.create("/api/v1/namespaces", """
                {"metadata": {"name": "%s", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}
                """.formatted(namespace));
    }

    /** A stand-in for the Prometheus Operator's definition, which accepts any fields. */
    private static void defineOperatorKind(String kind) throws Exception {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        cluster.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", """
                {"metadata": {"name": "%1$s.monitoring.coreos.com"},
                 "spec": {"group": "monitoring.coreos.com", "scope": "Namespaced",
                          "names": {"plural": "%1$s", "kind": "%2$s"},
                          "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema":
                              {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]}}
                """.formatted(plural, kind));
        Patience.await(kind)
                .until(() ->
                        cluster.get("/apis/monitoring.coreos.com/v1").body().contains(kind));
    }
}
