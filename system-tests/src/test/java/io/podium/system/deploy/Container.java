package io.podium.system.deploy;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;

/** How the chart or the Compose file starts Podium's image, with its addresses and paths as they are written there. */
record Container(List<String> arguments, Map<String, String> variables, long memoryBytes, List<URI> probes) {
    /** The value of every key of every Secret. */
    static final String SECRET = "only-for-the-tests-of-the-deployment";

    /** The first pod of a component, with its variables resolved as the kubelet does it. */
    static Container ofChart(List<JsonNode> objects, String component) {
        JsonNode container = Manifests.podTemplates(objects)
                .map(pod -> pod.at("/spec/containers/0"))
                .filter(candidate -> candidate.path("name").asString().equals(component))
                .findFirst()
                .orElseThrow();
        Map<String, String> variables = new LinkedHashMap<>();
        for (JsonNode variable : container.path("env")) {
            JsonNode source = variable.path("valueFrom");
            String value = variable.path("value").asString("");
            if (source.has("secretKeyRef")) {
                value = SECRET;
            } else if (source.has("fieldRef")) {
                value = "podium-" + component + "-0";
            } else if (source.has("resourceFieldRef")) {
                value = container.at("/resources/requests/cpu").asString();
            }
            for (Map.Entry<String, String> earlier : variables.entrySet()) {
                value = value.replace("$(" + earlier.getKey() + ")", earlier.getValue());
            }
            variables.put(variable.path("name").asString(), value);
        }
        List<URI> probes = Stream.of("startupProbe", "livenessProbe", "readinessProbe")
                .filter(container::has)
                .map(probe -> container.path(probe).path("httpGet"))
                .map(get -> URI.create("http://localhost:" + port(container, get.path("port"))
                        + get.path("path").asString()))
                .toList();
        String memory = container.at("/resources/limits/memory").asString().replace('i', 'B');
        return new Container(
                texts(container.path("args")), variables, DataSize.parse(memory).toBytes(), probes);
    }

    static Container ofCompose(JsonNode service) {
        Map<String, String> variables = new LinkedHashMap<>();
        service.path("environment").forEachEntry((name, value) -> variables.put(name, value.asString()));
        List<URI> probes = texts(service.at("/healthcheck/test")).stream()
                .filter(word -> word.startsWith("http://"))
                .map(URI::create)
                .toList();
        return new Container(
                texts(service.path("command")),
                variables,
                service.path("mem_limit").asLong(),
                probes);
    }

    Container withArguments(String... more) {
        return new Container(
                Stream.concat(arguments.stream(), Stream.of(more)).toList(), variables, memoryBytes, probes);
    }

    private static int port(JsonNode container, JsonNode name) {
        return container
                .path("ports")
                .valueStream()
                .filter(port -> port.path("name").equals(name))
                .findFirst()
                .orElseThrow()
                .path("containerPort")
                .asInt();
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}
