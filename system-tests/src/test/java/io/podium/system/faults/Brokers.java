package io.podium.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.QuickStart;
import io.podium.system.kit.Release;
import io.podium.testing.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.metadata.storage.Formatter;

/** Three KRaft nodes, each a process. Podium reaches them with SASL over TLS; the harness has a plain listener. */
final class Brokers implements AutoCloseable {
    static final String PASSWORD = "kafka-password-of-the-harness";
    private static final int COUNT = 3;
    private static final URL LOG_SETTINGS = Brokers.class.getResource("/logback-test.xml");
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final List<String> plain;
    private final List<String> secure;
    private final List<String> controllers;
    private final List<Host> hosts;
    private final List<PodiumProcess> processes = new ArrayList<>();
    private final Path folder;
    private final Path keys;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;

    Brokers(Path folder, Hosts network, Map<String, String> overrides) throws Exception {
        hosts = IntStream.range(0, COUNT)
                .mapToObj(node -> network.onTheNetwork("broker"))
                .toList();
        plain = addresses();
        secure = addresses();
        controllers = addresses();
        this.folder = folder;
        keys = folder.resolve("kafka.p12");
        String options = "-genkeypair -keyalg EC -dname CN=kafka -startdate -1d -storepass " + PASSWORD
                + hosts.stream().map(Host::address).distinct().collect(joining(",ip:", " -ext san=ip:", ""));
        assertThat(command(jdkTool("keytool"), options, "-keystore", keys.toString())
                        .start()
                        .waitFor())
                .isZero();
        String clusterId = Uuid.randomUuid().toString();
        for (int node = 0; node < COUNT; node++) {
            processes.add(launch(node, clusterId, overrides));
        }
        admin = Admin.create(Map.of(
                "bootstrap.servers", plainServers(), "request.timeout.ms", 3000, "default.api.timeout.ms", 10_000));
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", plainServers()), new ByteArraySerializer(), new ByteArraySerializer());
    }

    private PodiumProcess launch(int node, String clusterId, Map<String, String> overrides) throws Exception {
        String data = folder.resolve("kafka-" + node).toString();
        Properties settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", Integer.toString(node));
        settings.put("log.dirs", data);
        settings.put(
                "listeners",
                "PLAIN://%s,SECURE://%s,QUORUM://%s"
                        .formatted(plain.get(node), secure.get(node), controllers.get(node)));
        settings.put("listener.security.protocol.map", "PLAIN:PLAINTEXT,SECURE:SASL_SSL,QUORUM:PLAINTEXT");
        settings.put("inter.broker.listener.name", "PLAIN");
        settings.put("controller.listener.names", "QUORUM");
        settings.put(
                "controller.quorum.voters",
                IntStream.range(0, COUNT)
                        .mapToObj(i -> i + "@" + controllers.get(i))
                        .collect(joining(",")));
        settings.put("sasl.enabled.mechanisms", "PLAIN");
        settings.put("listener.name.secure.plain.sasl.jaas.config", LOGIN + "user_podium=\"" + PASSWORD + "\";");
        settings.put("ssl.keystore.location", keys.toString());
        settings.put("ssl.keystore.password", PASSWORD);
        settings.put("auto.create.topics.enable", "false");
        settings.put("min.insync.replicas", "2");
        settings.put("offsets.topic.num.partitions", "3");
        settings.put("transaction.state.log.num.partitions", "3");
        settings.put("log.cleaner.dedupe.buffer.size", "2097152");
        settings.put("num.network.threads", "1");
        settings.put("num.io.threads", "2");
        settings.putAll(overrides);
        new Formatter()
                .setClusterId(clusterId)
                .setNodeId(node)
                .addDirectory(data)
                .setMetadataLogDirectory(data)
                .setControllerListenerName("QUORUM")
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .run();
        return new PodiumProcess(
                "kafka-" + node,
                command(
                        hosts.get(node).install(jdkTool("java")),
                        Site.javaOptions(384),
                        QuickStart.sharedClasses(),
                        "-Dlogback.configurationFile=" + LOG_SETTINGS,
                        "-cp",
                        Release.builtFolder().resolve("lib") + "/*",
                        "kafka.Kafka",
                        save("kafka-" + node, settings).toString()));
    }

    /** A file for {@code podium.kafka.config-file}. */
    Path clientFile(String password) throws IOException {
        Properties settings = new Properties();
        settings.put("security.protocol", "SASL_SSL");
        settings.put("sasl.mechanism", "PLAIN");
        settings.put("sasl.jaas.config", LOGIN + "username=\"podium\" password=\"" + password + "\";");
        settings.put("ssl.truststore.location", keys.toString());
        settings.put("ssl.truststore.password", PASSWORD);
        return save("client", settings);
    }

    private Path save(String name, Properties settings) throws IOException {
        Path file = Files.createTempFile(folder, name, ".properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            settings.store(out, null);
        }
        return file;
    }

    private static Path jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    private static ProcessBuilder command(Path program, String options, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(program.toString());
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private List<String> addresses() {
        return hosts.stream().map(host -> host.address() + ":" + Ports.free()).toList();
    }

    List<Host> hosts() {
        return hosts;
    }

    /** Whether all three are up and hold every partition in sync, so that any one may fail. */
    boolean areWhole() throws InterruptedException {
        try {
            Set<String> topics = admin.listTopics(new ListTopicsOptions().listInternal(true))
                    .names()
                    .get();
            return admin.describeCluster().nodes().get().size() == COUNT
                    && admin.describeTopics(topics).allTopicNames().get().values().stream()
                            .flatMap(topic -> topic.partitions().stream())
                            .allMatch(partition -> partition.isr().size() == COUNT);
        } catch (ExecutionException away) {
            return false;
        }
    }

    List<PodiumProcess> processes() {
        return processes;
    }

    String plainServers() {
        return String.join(",", plain);
    }

    String secureServers() {
        return String.join(",", secure);
    }

    Admin admin() {
        return admin;
    }

    KafkaProducer<byte[], byte[]> producer() {
        return producer;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        processes.forEach(PodiumProcess::close);
    }
}
