package io.podium.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.ByteString;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.reconcile.archive.KafkaAccess;
import io.podium.reconcile.recount.ListDrift;
import io.podium.reconcile.report.DayReport;
import io.podium.testing.KafkaBroker;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.spark.sql.SparkSession;

/** A namespace of its own, whose {@code views} topic takes the test's word for log time. Spark and Kafka are shared. */
final class ReconciledNamespace implements AutoCloseable {
    static final KafkaBroker KAFKA = KafkaBroker.started(Map.of("log.retention.ms", "-1"));
    static final SparkSession SPARK =
            SparkSessions.start(Map.of("spark.master", "local[2]", "spark.ui.enabled", "false"));
    static final Partitioner PARTITIONER = new Partitioner(2);
    static final Country VIETNAM = Country.parse("VN").orElseThrow();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(KAFKA::close));
    }

    record JobRun(int exitCode, String output) {}

    final Topics topics = new Topics(UUID.randomUUID().toString());
    final Admin admin = Admin.create(Map.of("bootstrap.servers", KAFKA.bootstrapServers()));
    final Path archive;

    /** The job changes its session's settings, and sites run side by side. */
    private final SparkSession session = SPARK.newSession();

    private KafkaProducer<byte[], byte[]> producer = connect();

    ReconciledNamespace(Path folder) throws Exception {
        archive = folder.resolve("archive");
        admin.createTopics(List.of(
                        new NewTopic(topics.views(), 2, (short) 1),
                        new NewTopic(topics.deltas(), 2, (short) 1),
                        new NewTopic(topics.served(), 1, (short) 1)))
                .all()
                .get();
    }

    private static KafkaProducer<byte[], byte[]> connect() {
        return new KafkaAccess(KAFKA.bootstrapServers(), Map.of("linger.ms", "0")).producer();
    }

    /** A producer's sequence numbers mean nothing in a topic that has been made again. */
    void reconnect() {
        producer.close();
        producer = connect();
    }

    static List<View> views(String video, int firstSession, int count, long viewedAtMillis) {
        return IntStream.range(firstSession, firstSession + count)
                .mapToObj(session -> new View(VideoId.of(video), session, VIETNAM, viewedAtMillis))
                .toList();
    }

    void log(long logTimeMillis, List<View> views) {
        views.stream()
                .collect(Collectors.groupingBy(PARTITIONER::partitionOf))
                .forEach((partition, own) -> send(topics.views(), partition, logTimeMillis, ViewBatches.encode(own)));
    }

    void tick(long logTimeMillis) {
        IntStream.range(0, 2)
                .forEach(partition -> send(topics.views(), partition, logTimeMillis, ViewBatches.heartbeat()));
    }

    static Delta.Builder counts(String video, int views, long minuteMillis, long epochEndMillis) {
        Page.Builder page = Page.newBuilder()
                .setTimeMillis(minuteMillis)
                .setIds(ByteString.copyFromUtf8(video))
                .addIdLengths(video.length())
                .addCells(1)
                .addCountries(VIETNAM.number())
                .addViews(views);
        return Delta.newBuilder()
                .setCounts(Counts.newBuilder().setEpochEndMillis(epochEndMillis).addPages(page));
    }

    void send(String topic, int partition, long timestamp, byte[] value) {
        try {
            producer.send(new ProducerRecord<>(
                            topic,
                            partition,
                            timestamp,
                            UUID.randomUUID().toString().getBytes(UTF_8),
                            value))
                    .get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    JobRun reconcile(String... arguments) throws Exception {
        List<String> all = new ArrayList<>(List.of(
                "--kafka",
                KAFKA.bootstrapServers(),
                "--namespace",
                topics.namespace(),
                "--archive",
                archive.toString()));
        all.addAll(List.of(arguments));
        StringWriter output = new StringWriter();
        int exitCode = new Reconciliation(
                        session,
                        JobOptions.parse(all.toArray(String[]::new)),
                        Clock.systemUTC(),
                        new PrintWriter(output))
                .run();
        return new JobRun(exitCode, output.toString());
    }

    DayReport report(LocalDate day) throws IOException {
        return new ObjectMapper()
                .readValue(archive.resolve("reports/" + day + ".json").toFile(), DayReport.class);
    }

    static ListDrift list(DayReport report, String window, String countryOrCategory) {
        return report.lists().stream()
                .filter(list ->
                        list.window().equals(window) && (list.country() + list.category()).equals(countryOrCategory))
                .findFirst()
                .orElseThrow();
    }

    long correctionsSent() {
        return KafkaBroker.records(KAFKA.bootstrapServers(), topics.views()).stream()
                .flatMap(record -> ViewBatches.parse(record.value()).commands().stream())
                .filter(Command::hasCorrection)
                .count();
    }

    @Override
    public void close() {
        producer.close();
        admin.close();
    }
}
