package io.podium.system.kit;

import io.podium.core.log.Topics;
import io.podium.testing.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Separate services on a given Kafka and Redis, which share one set of variables as they would under Helm. */
public final class Deployment implements AutoCloseable {
    public static final Topics TOPICS = new Topics("system-test");
    public static final int PARTITIONS = 4;

    /** One service's process and its two ports. */
    public record ServiceProcess(PodiumProcess process, Http http, Http management) {
        public void awaitReady() {
            Patience.await("readiness at " + management.url())
                    .failFast(process::requireAlive)
                    .until(() -> management.status("/actuator/health/readiness") == 200);
        }
    }

    private final Release release;
    private final BiFunction<String, Release, Release> adjust;
    private final List<ServiceProcess> nodes = new ArrayList<>();

    public Deployment(Path folder, String bootstrapServers, String redisUrl) {
        this(folder, bootstrapServers, redisUrl, (command, service) -> service);
    }

    /** {@code adjust} has the last word on each command's variables. */
    public Deployment(
            Path folder, String bootstrapServers, String redisUrl, BiFunction<String, Release, Release> adjust) {
        this.adjust = adjust;
        release = Release.built(folder)
                .with("PODIUM_HTTP_HOST", "127.0.0.1")
                .with("PODIUM_KAFKA_BOOTSTRAP_SERVERS", bootstrapServers)
                .with("PODIUM_KAFKA_STARTUP_TIMEOUT", "2m")
                .with("PODIUM_REDIS_URL", redisUrl)
                .with("PODIUM_NAMESPACE", TOPICS.namespace())
                .with("PODIUM_PARTITIONS", Integer.toString(PARTITIONS))
                .with("PODIUM_COUNTER_EPOCH", "1s")
                .with("PODIUM_COUNTER_SESSION_TIMEOUT", "10s")
                .with("PODIUM_COUNTER_LINK_SECRET", "only-for-the-system-tests");
    }

    public ServiceProcess ingest() {
        return start(release, "ingest", Ports.free());
    }

    public ServiceProcess counter() {
        int port = Ports.free();
        Release counter = release.with("PODIUM_COUNTER_INSTANCE_ID", "counter-" + port)
                .with("PODIUM_COUNTER_STATE_DIR", "state-" + port)
                .with("PODIUM_COUNTER_ADVERTISED_URL", Http.onLoopback(port).url());
        return start(counter, "counter", port);
    }

    public Path stateFolder(ServiceProcess counter) {
        return release.workingFolder().resolve("state-" + counter.http().port());
    }

    /** A read API that asks this counter for per-video counts. */
    public ServiceProcess api(ServiceProcess counter) {
        return start(release.with("PODIUM_COUNTER_LINK_URL", counter.http().url()), "api", Ports.free());
    }

    /** The crawler, stories or api. Its database comes from {@code adjust}. */
    public ServiceProcess news(String service) {
        return start(release.with("PODIUM_COUNTER_INSTANCE_ID", service), "news " + service, Ports.free());
    }

    private ServiceProcess start(Release service, String command, int port) {
        int managementPort = Ports.free();
        Release adjusted = adjust.apply(command, service);
        PodiumProcess process =
                adjusted.start((command + " --port=" + port + " --management-port=" + managementPort).split(" ", -1));
        String host = "http://" + adjusted.variables().get("PODIUM_HTTP_HOST") + ":";
        ServiceProcess node = new ServiceProcess(process, new Http(host + port), new Http(host + managementPort));
        nodes.add(node);
        return node;
    }

    /** Starts whatever has been stopped or killed, and waits until everything is ready. */
    public void heal() {
        nodes.forEach(node -> node.process().start());
        nodes.forEach(ServiceProcess::awaitReady);
    }

    @Override
    public void close() {
        nodes.forEach(node -> node.process().close());
    }
}
