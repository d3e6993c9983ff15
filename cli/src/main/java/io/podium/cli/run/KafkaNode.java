package io.podium.cli.run;

import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;

import io.podium.platform.kafka.Trimmer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.controller.ControllerRequestContext;
import org.apache.kafka.image.MetadataImage;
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
        keepUncountedRecords();
        broker.startup();
    }

    /** Returns once every log that exists is being synced. */
    void syncEveryWrite(Consumer<IOException> onFailure) {
        broker.sharedServer()
                .loader()
                .installPublishers(List.of(new DiskSync(broker.replicaManager(), onFailure)))
                .join();
    }

    private void endLastSession() {
        KRaftMetadataCache metadata = controller.metadataCache();
        await(() ->
                !metadata.currentImage().isEmpty() && controller.controller().isActive());
        if (metadata.hasAliveBroker(id)) {
            controller.controller().unregisterBroker(request(), id).join();
            await(() -> !metadata.hasAliveBroker(id));
        }
    }

    /**
     * Release 0.1.0 left these topics to the broker's retention. The services would take them over, but perhaps only after
     * the broker has deleted a long pause's records, and not at all for a namespace that this run does not use.
     */
    private void keepUncountedRecords() {
        MetadataImage image = controller.metadataCache().currentImage();
        var mark = Map.of(RETENTION_MS_CONFIG, Map.entry(AlterConfigOp.OpType.SET, Trimmer.RETENTION_MARK));
        var changes = image.topics().topicsByName().keySet().stream()
                .filter(topic -> topic.matches(".+\\.(views|deltas|articles)"))
                .map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic))
                .filter(topic -> !Trimmer.RETENTION_MARK.equals(
                        image.configs().configMapForResource(topic).get(RETENTION_MS_CONFIG)))
                .collect(Collectors.toMap(topic -> topic, topic -> mark));
        controller
                .controller()
                .incrementalAlterConfigs(request(), changes, false, false)
                .join();
    }

    private static ControllerRequestContext request() {
        return new ControllerRequestContext(new RequestHeaderData(), KafkaPrincipal.ANONYMOUS, OptionalLong.empty());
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
