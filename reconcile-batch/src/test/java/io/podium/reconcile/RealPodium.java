package io.podium.reconcile;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.podium.core.Window;
import io.podium.testing.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/** The packaged {@code podium run} on a site's topics. Until {@link #goLive}, its clock is the log times that a test writes. */
final class RealPodium implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String TIMESTAMPS = "message.timestamp.type";

    private final ReconciledNamespace site;
    private final Path folder;
    private final int port = Ports.free();
    private Process process;

    RealPodium(ReconciledNamespace site, Path folder) throws Exception {
        this.site = site;
        this.folder = folder;
        // A compacted topic refuses the counter's heartbeats, which have no key and would move log time to the present.
        configure("cleanup.policy", "compact");
        start();
    }

    private void start() throws Exception {
        configure(TIMESTAMPS, "LogAppendTime");
        process = podium(
                "run",
                "--port=" + port,
                "--kafka=" + ReconciledNamespace.KAFKA.bootstrapServers(),
                "--podium.partitions=2",
                "--podium.namespace=" + site.topics.namespace(),
                "--podium.counter.epoch=1s",
                "--podium.counter.commit-interval=200ms");
        await().atMost(PATIENCE).until(this::isListening);
        configure(TIMESTAMPS, "CreateTime");
    }

    private boolean isListening() {
        try {
            URI.create("http://127.0.0.1:" + port + "/actuator/health/liveness")
                    .toURL()
                    .openStream()
                    .close();
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    void killAndRestart() throws Exception {
        close();
        start();
    }

    void goLive() throws Exception {
        configure(TIMESTAMPS, "LogAppendTime");
        configure("cleanup.policy", "delete");
        awaitPresent();
        await().atMost(PATIENCE).until(() -> Files.exists(folder.resolve("running.json")));
    }

    void awaitPresent() {
        awaitListsTo(System.currentTimeMillis() + 1);
    }

    void awaitListsTo(long toMillis) {
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .until(() ->
                        Window.EVERY.stream().allMatch(window -> to(top(window)).toEpochMilli() >= toMillis));
    }

    JsonNode top(Window window) {
        try (InputStream body = URI.create("http://127.0.0.1:" + port + "/v1/top?k=1000&window=" + window.label())
                .toURL()
                .openStream()) {
            return new ObjectMapper().readTree(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Instant to(JsonNode list) {
        return Instant.parse(list.path("to").asText());
    }

    ReconciledNamespace.JobRun reconcile(String option) throws Exception {
        Process command = podium("reconcile", option);
        try {
            await().atMost(PATIENCE).until(() -> !command.isAlive());
            return new ReconciledNamespace.JobRun(
                    command.exitValue(), Files.readString(folder.resolve("reconcile.out")));
        } finally {
            command.destroy();
        }
    }

    private Process podium(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("../cli/target/podium/bin/podium"));
        command.addAll(List.of(arguments));
        command.add("--data=" + folder);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(arguments[0] + ".out").toFile());
        // The developer's own settings must not point a test at real servers.
        builder.environment()
                .keySet()
                .removeIf(name -> name.matches("(PODIUM|SPRING|SERVER|MANAGEMENT|JAVA|_JAVA|JDK)_.*"));
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "JDK_JAVA_OPTIONS",
                        "'@" + Path.of("../.mvn/test-jvm.options").toAbsolutePath() + "'",
                        // The system tests leave this archive of classes. Java does without one that is missing or
                        // stale.
                        "JAVA_OPTS",
                        "-XX:SharedArchiveFile=../cli/target/podium-classes.jsa",
                        "PODIUM_RECONCILE_HOME",
                        "target/reconcile"));
        return builder.start();
    }

    private void configure(String name, String value) throws Exception {
        ConfigResource views = new ConfigResource(ConfigResource.Type.TOPIC, site.topics.views());
        site.admin
                .incrementalAlterConfigs(Map.of(
                        views, List.of(new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET))))
                .all()
                .get();
        await().atMost(PATIENCE)
                .until(() -> value.equals(site.admin
                        .describeConfigs(List.of(views))
                        .all()
                        .get()
                        .get(views)
                        .get(name)
                        .value()));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
