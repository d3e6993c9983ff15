package io.podium.peers;

import io.podium.core.View;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.load.workload.ViewSeries;
import io.podium.load.workload.Workload;
import io.podium.peers.job.JobArguments;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.LongUnaryOperator;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.Awaitility;

/** Makes a {@code views} topic, and writes to it the records that ingest would: one a partition for each 5 ms. */
final class ViewsTopicWriter implements AutoCloseable {
    /** What ingest would need to accept the back-dated views, and so how long the counter remembers them. */
    private static final Duration MAX_AGE = Duration.ofDays(31);

    private static final Partitioner PARTITIONER = new Partitioner(8);
    private static final int SLICES_A_SECOND = 200;

    private final Workload workload;
    private final String topic;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;

    /** Records keep the log times that they are given until {@link #useBrokerTime}. */
    ViewsTopicWriter(Workload workload, JobArguments job) throws ExecutionException, InterruptedException {
        this.workload = workload;
        topic = job.topics().views();
        admin = Admin.create(Map.of("bootstrap.servers", job.bootstrapServers()));
        admin.createTopics(List.of(new NewTopic(topic, PARTITIONER.partitions(), (short) 1)))
                .all()
                .get();
        // A new partition may refuse the first batch and take the second, after which the first is out of order for
        // good.
        producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        job.bootstrapServers(),
                        "linger.ms",
                        1,
                        "max.in.flight.requests.per.connection",
                        1,
                        "batch.size",
                        256 << 10),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    void useBrokerTime() throws ExecutionException, InterruptedException {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        ConfigEntry entry = new ConfigEntry(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        admin.incrementalAlterConfigs(Map.of(resource, List.of(new AlterConfigOp(entry, AlterConfigOp.OpType.SET))))
                .all()
                .get();
        Awaitility.await()
                .until(() -> admin.describeConfigs(List.of(resource)).all().get().values().stream()
                        .allMatch(config ->
                                entry.value().equals(config.get(entry.name()).value())));
    }

    /** Logs each view at the time that the function gives for its {@code viewedAt}, waiting if that is yet to come. */
    void write(ViewSeries stretch, LongUnaryOperator logTimeMillis) throws ExecutionException, InterruptedException {
        int slice = Math.max(1, Math.min(ViewBatches.MAX_VIEWS, stretch.rate() / SLICES_A_SECOND));
        List<Future<RecordMetadata>> sends = new ArrayList<>();
        for (long first = 0; first < stretch.views(); first += slice) {
            long end = Math.min(stretch.views(), first + slice);
            Map<Integer, List<View>> batches = new HashMap<>();
            for (long number = first; number < end; number++) {
                View view = workload.view(stretch, number);
                batches.computeIfAbsent(PARTITIONER.partitionOf(view), unused -> new ArrayList<>())
                        .add(view);
            }
            long millis = logTimeMillis.applyAsLong(stretch.viewedAtMillis(end));
            Thread.sleep(Math.max(0, millis - System.currentTimeMillis()));
            batches.forEach((partition, views) -> sends.add(producer.send(
                    new ProducerRecord<>(topic, partition, millis, null, ViewBatches.encode(views, MAX_AGE)))));
        }
        for (Future<RecordMetadata> send : sends) {
            send.get();
        }
    }

    void writeAtOnce(ViewSeries stretch) throws ExecutionException, InterruptedException {
        write(stretch, viewedAt -> System.currentTimeMillis());
    }

    @Override
    public void close() {
        producer.close();
        admin.close();
    }
}
