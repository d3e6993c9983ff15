package io.podium.cli.run;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * A KRaft broker and controller in this process, on loopback.
 *
 * <p>The controller takes a free port on every start. That works because a static quorum reads its address from the
 * configuration, where a dynamic one would have stored it.
 *
 * <p>The broker keeps its port if it can. After a kill it finishes the commits that were under way by calling itself at
 * the address that it last registered, and it tries no other for as long as it runs.
 */
final class EmbeddedBroker implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int NODE_ID = 1;
    private static final int MIB = 1 << 20;

    private final Path folder;
    private final Path portFile;
    private final int port;
    private final CompletableFuture<KafkaRaftServer> server;

    /** Starts the broker in the background. */
    EmbeddedBroker(Path folder, boolean syncToDisk) {
        this.folder = folder;
        this.portFile = folder.resolve("podium.port");
        int lastPort = lastPort();
        String controller;
        try (ServerSocket first = portOrAnother(lastPort);
                ServerSocket second = listenOn(0)) {
            port = first.getLocalPort();
            controller = LOOPBACK + ":" + second.getLocalPort();
        } catch (IOException e) {
            throw new StartupException("The embedded broker cannot listen on " + LOOPBACK + ". Use --kafka.", e);
        }
        Exit.setHaltProcedure(this::halt);
        Map<String, Object> settings = settings(controller, syncToDisk);
        server = CompletableFuture.supplyAsync(
                () -> start(settings, port == lastPort), task -> new Thread(task, "podium-broker-start").start());
    }

    /** Kafka halts the JVM when it cannot write, and tells only its log why. */
    private synchronized void halt(int status, @Nullable String unused) {
        String cause = "The embedded broker cannot go on with " + folder + ". Check that disk, and the log beside it.";
        try {
            DataFolder.requireSpace(folder);
        } catch (StartupException full) {
            cause = full.getMessage();
        }
        System.err.println("podium: " + cause);
        Runtime.getRuntime().halt(status);
    }

    private int lastPort() {
        try {
            return Integer.parseInt(Files.readString(portFile).strip());
        } catch (IOException | NumberFormatException unknown) {
            return 0;
        }
    }

    private static ServerSocket portOrAnother(int port) throws IOException {
        try {
            return listenOn(port);
        } catch (IOException | IllegalArgumentException taken) {
            return listenOn(0);
        }
    }

    private static ServerSocket listenOn(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }

    private String address() {
        return LOOPBACK + ":" + port;
    }

    private Map<String, Object> settings(String controller, boolean syncToDisk) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", NODE_ID);
        settings.put("listeners", "PLAINTEXT://" + address() + ",CONTROLLER://" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
        settings.put("log.dirs", folder.toString());
        settings.put("auto.create.topics.enable", false);

        // One node and a handful of clients.
        settings.put("offsets.topic.num.partitions", 1);
        settings.put("offsets.topic.replication.factor", (short) 1);
        settings.put("transaction.state.log.num.partitions", 1);
        settings.put("transaction.state.log.replication.factor", (short) 1);
        settings.put("transaction.state.log.min.isr", 1);
        settings.put("num.network.threads", 2);
        settings.put("num.io.threads", 4);
        settings.put("background.threads", 2);
        settings.put("group.coordinator.threads", 1);
        settings.put("log.cleaner.dedupe.buffer.size", 32L * MIB);
        // Only closed segments are compacted or deleted, and after a crash the open ones are read through.
        settings.put("log.segment.bytes", 64 * MIB);
        settings.put("offsets.topic.segment.bytes", 16 * MIB);
        settings.put("transaction.state.log.segment.bytes", 16 * MIB);

        // A quick start, also after SIGKILL: the broker's own old session and any open transaction must lapse first.
        settings.put("group.initial.rebalance.delay.ms", 0);
        settings.put("broker.heartbeat.interval.ms", 250);
        settings.put("broker.session.timeout.ms", 3000);
        settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", 1000);
        // The counter's position must outlast any pause between two runs.
        settings.put("offsets.retention.minutes", Integer.MAX_VALUE);

        if (syncToDisk) {
            settings.put("log.flush.interval.messages", 1L);
        }
        return settings;
    }

    private KafkaRaftServer start(Map<String, Object> settings, boolean onLastPort) {
        try {
            if (!Files.exists(folder.resolve("meta.properties"))) {
                format();
            } else if (!onLastPort) {
                // A first, short life registers the new port.
                Files.deleteIfExists(portFile);
                stop(startOnce(settings));
            }
            if (!onLastPort) {
                Files.writeString(portFile, port + "\n");
            }
        } catch (Exception e) {
            throw new CompletionException(e);
        }
        return startOnce(settings);
    }

    private static KafkaRaftServer startOnce(Map<String, Object> settings) {
        KafkaRaftServer started = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
        started.startup();
        return started;
    }

    private static void stop(KafkaRaftServer started) {
        started.shutdown();
        started.awaitShutdown();
    }

    private void format() throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(NODE_ID)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .addDirectory(folder.toString())
                .setMetadataLogDirectory(folder.toString())
                .run();
    }

    /** Waits until the broker takes requests, and returns its host and port. */
    String awaitAddress() {
        try {
            server.join();
            return address();
        } catch (CompletionException e) {
            LoggerFactory.getLogger(EmbeddedBroker.class).error("The embedded broker did not start", e);
            throw new StartupException(
                    "The embedded broker cannot start from " + folder + " ("
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage()
                            + "). Repair that folder, or name another with --data.",
                    e);
        }
    }

    @Override
    public void close() {
        KafkaRaftServer started = server.exceptionally(reportedAtStart -> null).join();
        if (started != null) {
            stop(started);
        }
    }
}
