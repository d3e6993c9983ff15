package io.podium.cli.run;

import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.controller.ControllerRequestContext;
import org.apache.kafka.metadata.KRaftMetadataCache;
import org.apache.kafka.raft.QuorumConfig;
import org.apache.kafka.server.ServerSocketFactory;
import org.slf4j.LoggerFactory;

/**
 * A controller and its only broker, as in {@link KafkaRaftServer}, but with a killed broker's session ended before the
 * new one starts.
 *
 * <p>Otherwise the new broker takes up a commit that the kill cut off, and loses its partitions meanwhile when the old
 * session lapses. Kafka takes a partition without a leader for a deleted one, and leaves out its commit marker. That
 * transaction then stays open for ever, and the counter waits for it.
 */
final class KafkaNode implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 120_000;

    private final int id;
    private final ControllerServer controller;
    private final BrokerServer broker;

    KafkaNode(KafkaConfig config) {
        var folder = KafkaRaftServer.initializeLogDirs(config, LoggerFactory.getLogger(KafkaRaftServer.class), "");
        SharedServer shared = new SharedServer(
                config,
                folder._1(),
                Time.SYSTEM,
                Server.initializeMetrics(
                        config, Time.SYSTEM, folder._1().clusterId().orElseThrow()),
                CompletableFuture.completedFuture(
                        QuorumConfig.parseVoterConnections(config.quorumConfig().voters())),
                List.of(),
                new StandardFaultHandlerFactory(),
                ServerSocketFactory.INSTANCE);
        id = config.nodeId();
        broker = new BrokerServer(shared);
        controller = new ControllerServer(shared, KafkaRaftServer.configSchema(), folder._2());
        controller.startup();
        endLastSession();
        broker.startup();
    }

    private void endLastSession() {
        KRaftMetadataCache metadata = controller.metadataCache();
        await(() -> !metadata.currentImage().isEmpty());
        if (metadata.hasAliveBroker(id)) {
            ControllerRequestContext request = new ControllerRequestContext(
                    new RequestHeaderData(), KafkaPrincipal.ANONYMOUS, OptionalLong.empty());
            await(() -> controller.controller().isActive());
            controller.controller().unregisterBroker(request, id).join();
            await(() -> !metadata.hasAliveBroker(id));
        }
    }

    private static void await(BooleanSupplier condition) {
        long deadline = Time.SYSTEM.hiResClockMs() + PATIENCE_MILLIS;
        while (!condition.getAsBoolean()) {
            if (Time.SYSTEM.hiResClockMs() > deadline) {
                throw new IllegalStateException("its controller does not answer");
            }
            Time.SYSTEM.sleep(10);
        }
    }

    @Override
    public void close() {
        broker.shutdown();
        controller.shutdown();
        broker.awaitShutdown();
        controller.awaitShutdown();
    }
}
