package io.podium.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.Http;
import io.podium.system.kit.Patience;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.QuickStart;
import io.podium.system.kit.Release;
import io.podium.testing.Ports;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs containers as local processes. Only addresses and paths are swapped, so a wrong one is left to fail. */
final class Stack implements AutoCloseable {
    static final List<String> SERVICES =
            List.of("ingest", "counter", "api", "news-crawler", "news-stories", "news-api");

    private final Path folder;
    private final Map<String, String> swaps = new HashMap<>();
    private final Map<String, Integer> ports = new HashMap<>();
    private final Map<String, PodiumProcess> services = new HashMap<>();
    private final List<PodiumProcess> processes = new ArrayList<>();

    Stack(Path folder) {
        this.folder = folder;
        swap("/var/lib/podium", folder.resolve("data").toString());
        swap("/etc/podium", folder.toString());
    }

    Stack swap(String written, String local) {
        swaps.put(written, local);
        return this;
    }

    /** Makes a host name's port lead to that port of a container. */
    Stack name(String host, String container, int port) {
        return swap(host + ":" + port, "127.0.0.1:" + port(container, port));
    }

    /** In one pass and longest first, so that no replacement is replaced again. */
    String swapped(String text) {
        String any = swaps.keySet().stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        return Pattern.compile(any)
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(swaps.get(found.group())));
    }

    int port(String container, int port) {
        return ports.computeIfAbsent(container + ":" + port, unused -> Ports.free());
    }

    Http http(String container, int port) {
        return new Http("http://127.0.0.1:" + port(container, port));
    }

    PodiumProcess service(String name) {
        return services.get(name);
    }

    void startServices(Function<String, Container> containers) {
        SERVICES.forEach(name -> services.put(name, start(name, containers.apply(name), Map.of())));
    }

    void awaitProbes(Function<String, Container> containers) {
        for (String name : SERVICES) {
            List<URI> probes = containers.apply(name).probes();
            assertThat(probes).isNotEmpty();
            probes.forEach(probe -> Patience.await(name + " at " + probe)
                    .failFast(() -> services.values().forEach(Programs::requireAlive))
                    .until(() -> http(name, probe.getPort()).status(probe.getPath()) == 200));
        }
    }

    /** {@code paths} are variables that name what the image would hold. */
    PodiumProcess start(String name, Container container, Map<String, String> paths) {
        Map<String, String> variables = new HashMap<>(paths);
        container
                .variables()
                .forEach((variable, value) -> variables.put(
                        variable,
                        variable.endsWith("_PORT") ? "" + port(name, Integer.parseInt(value)) : swapped(value)));
        variables.put("PODIUM_HTTP_HOST", "127.0.0.1");
        // The memory limit, as the JVM would see it.
        variables.put("JDK_JAVA_OPTIONS", QuickStart.WITH_ANY_HEAP + " -XX:MaxRAM=" + container.memoryBytes());
        if (!container.arguments().contains("reconcile")) {
            variables.merge("JDK_JAVA_OPTIONS", " " + QuickStart.sharedClasses(), String::concat);
        }
        PodiumProcess process = new Release(Release.builtLauncher(), folder, variables)
                .start(container.arguments().stream().map(this::swapped).toArray(String[]::new));
        processes.add(process);
        return process;
    }

    @Override
    public void close() {
        processes.forEach(PodiumProcess::close);
    }
}
