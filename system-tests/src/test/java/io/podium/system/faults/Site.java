package io.podium.system.faults;

import static io.podium.system.kit.Deployment.TOPICS;
import static io.podium.system.kit.Patience.await;

import io.podium.system.kit.Deployment;
import io.podium.system.kit.Deployment.ServiceProcess;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.QuickStart;
import io.podium.system.kit.Release;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;

/** A production layout: three brokers, Redis, two ingests, two counters with standbys, and two APIs. */
final class Site implements AutoCloseable {
    static final String LINK_SECRET = "link-secret-of-the-harness";

    final FaultTimings profile;
    final Hosts hosts;
    final Brokers brokers;
    final RedisNodes redis;
    final Deployment deployment;
    final List<ServiceProcess> ingests;
    final List<ServiceProcess> counters;
    final List<ServiceProcess> apis;
    private final Path clientFile;
    private final List<ServiceProcess> retired = new ArrayList<>();

    private final Map<ServiceProcess, Host> placed = new HashMap<>();
    private Host next;

    /** That of the release which a new service gets. */
    Path launcher;

    /** The launcher is that of the release which the services begin with. */
    Site(Path folder, FaultTimings profile, Hosts hosts, Path launcher) throws Exception {
        this.profile = profile;
        this.hosts = hosts;
        this.launcher = launcher;
        brokers = new Brokers(folder, hosts, profile.brokerSettings());
        redis = new RedisNodes(profile.redisCluster(), hosts.redisAddress());
        clientFile = brokers.clientFile(Brokers.PASSWORD);
        await("three brokers").until(brokers::areWhole);
        deployment = new Deployment(folder, brokers.secureServers(), redis.url(), this::adjust);
        ingests = Stream.generate(() -> place(hosts.besideTheClients("ingest"), deployment::ingest))
                .limit(2)
                .toList();
        counters = new ArrayList<>(List.of(newCounter(), newCounter()));
        apis = counters.stream()
                .map(counter -> place(hosts.besideTheClients("API"), () -> deployment.api(counter)))
                .toList();
        heal();
    }

    ServiceProcess newCounter() {
        return place(hosts.onTheNetwork("counter"), deployment::counter);
    }

    private ServiceProcess place(Host host, Supplier<ServiceProcess> start) {
        next = host;
        ServiceProcess service = start.get();
        placed.put(service, host);
        return service;
    }

    Host hostOf(ServiceProcess service) {
        return placed.get(service);
    }

    /** Nine JVMs share the machine, so none gets the optimising compiler or verifies its classes. */
    static String javaOptions(int heapMib) {
        return QuickStart.OPTIONS + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Xmx" + heapMib
                + "m";
    }

    private Release adjust(String command, Release service) {
        String options = javaOptions(command.equals("counter") ? 256 : 160) + " " + QuickStart.sharedClasses();
        Map<String, String> variables = new HashMap<>(service.variables());
        variables.computeIfPresent(
                "PODIUM_COUNTER_ADVERTISED_URL", (name, url) -> url.replace(Hosts.LOOPBACK, next.address()));
        Release adjusted = new Release(next.install(launcher), service.workingFolder(), variables)
                .with("JAVA_OPTS", options)
                .with("PODIUM_HTTP_HOST", next.address())
                .with("PODIUM_KAFKA_CONFIG_FILE", clientFile.toString())
                .with("PODIUM_COUNTER_LINK_SECRET", LINK_SECRET)
                .with("PODIUM_COUNTER_EPOCH", profile.epoch().toSeconds() + "s")
                .with("PODIUM_COUNTER_SESSION_TIMEOUT", profile.sessionTimeout().toSeconds() + "s")
                .with("PODIUM_COUNTER_STANDBY_REPLICAS", "1")
                .with("PODIUM_COUNTER_STORE_MEMORY", "64MB");
        return command.equals("ingest")
                ? adjusted.with("PODIUM_HTTP_IDLE_TIMEOUT", "5s").with("PODIUM_INGEST_BODY_TIMEOUT", "5s")
                : adjusted;
    }

    /** Starts what is stopped, and waits until any one part may fail again. */
    void heal() {
        brokers.processes().forEach(PodiumProcess::start);
        services().forEach(node -> node.process().start());
        services().forEach(ServiceProcess::awaitReady);
        await("every replica to be in sync").until(brokers::areWhole);
        await("every counter to be in the group").until(this::countersHaveJoined);
        counters.forEach(ServiceProcess::awaitReady);
    }

    private boolean countersHaveJoined() throws InterruptedException {
        try {
            ConsumerGroupDescription group = brokers.admin()
                    .describeConsumerGroups(List.of(TOPICS.counterGroup()))
                    .all()
                    .get()
                    .get(TOPICS.counterGroup());
            // Each stream thread is a member, named after its counter and its own number.
            long joined = group.members().stream()
                    .map(member -> member.groupInstanceId().orElseThrow().replaceFirst("-\\d+$", ""))
                    .distinct()
                    .count();
            return group.groupState() == GroupState.STABLE && joined == counters.size();
        } catch (ExecutionException away) {
            return false;
        }
    }

    void retire(ServiceProcess counter) {
        counter.process().stop();
        counters.remove(counter);
        retired.add(counter);
    }

    List<ServiceProcess> services() {
        return Stream.of(ingests, counters, apis).flatMap(List::stream).toList();
    }

    List<Path> logs() {
        return Stream.concat(services().stream(), retired.stream())
                .flatMap(node -> node.process().logs().stream())
                .toList();
    }

    @Override
    public void close() {
        deployment.close();
        redis.close();
        brokers.close();
    }
}
