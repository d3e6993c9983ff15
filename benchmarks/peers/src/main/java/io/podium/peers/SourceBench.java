package io.podium.peers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.podium.core.Country;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.load.watch.ReadApi;
import io.podium.load.workload.Audience;
import io.podium.load.workload.ViewSeries;
import io.podium.load.workload.Workload;
import io.podium.testing.KafkaBroker;
import io.podium.testing.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * Fills a site's topic with one JSON record a view, starts {@code podium run} on it, and times it from the first record
 * taken until the lists hold the last. The first half, in which the JVM is cold, and the second are also timed apart. The site's broker is in this process, on the same cores.
 */
public final class SourceBench {
    private static final String TOPIC = "playback";
    private static final int PARTITIONS = 8;
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private SourceBench() {}

    /** Takes the launcher, a folder, the number of videos, and the rate and seconds that the records stand for. */
    public static void main(String[] arguments) throws IOException, ExecutionException, InterruptedException {
        Audience standard = Audience.STANDARD;
        Workload workload = new Workload(
                new Audience(Integer.parseInt(arguments[2]), standard.skew(), standard.countries(), 0, standard.seed()),
                1);
        int rate = Integer.parseInt(arguments[3]);
        long seconds = Long.parseLong(arguments[4]);
        ViewSeries series = new ViewSeries(1, rate * seconds, rate, System.currentTimeMillis() - 1000 * seconds, true);
        boolean exact;
        try (KafkaBroker site = KafkaBroker.started()) {
            fill(site, workload, series);
            int port = Ports.free();
            Process podium = new ProcessBuilder(
                            arguments[0],
                            "run",
                            "--port=" + port,
                            "--data=" + arguments[1] + "/data",
                            "--source-kafka=" + site.bootstrapServers(),
                            "--source-topic=" + TOPIC)
                    .redirectErrorStream(true)
                    .redirectOutput(Path.of(arguments[1], "output").toFile())
                    .start();
            try {
                ReadApi api = new ReadApi(URI.create("http://127.0.0.1:" + port));
                time(podium, api, series.views());
                exact = check(api, ExpectedLists.after(workload, series));
            } finally {
                podium.destroy();
                podium.waitFor();
            }
        }
        System.exit(exact ? 0 : 1);
    }

    private static void fill(KafkaBroker site, Workload workload, ViewSeries series)
            throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", site.bootstrapServers()))) {
            admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 1)))
                    .all()
                    .get();
        }
        Map<String, Object> properties = Map.of(
                "bootstrap.servers",
                site.bootstrapServers(),
                "compression.type",
                "lz4",
                "batch.size",
                64 << 10,
                "linger.ms",
                20,
                "max.in.flight.requests.per.connection",
                1);
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (long number = 0; number < series.views(); number++) {
                View view = workload.view(series, number);
                String json = "{\"videoId\":\"" + view.video() + "\",\"sessionId\":\""
                        + Long.toHexString(view.session())
                        + "\",\"watchedSec\":45,\"country\":\"" + view.country().code() + "\",\"viewedAt\":"
                        + view.viewedAtMillis() + "}";
                byte[] key = view.video().toByteString().toByteArray();
                Future<?> unused = producer.send(new ProducerRecord<>(TOPIC, key, json.getBytes(US_ASCII)));
            }
        }
    }

    private static void time(Process podium, ReadApi api, long records) {
        Mark start = Mark.of(podium, awaitAccepted(podium, api, 1));
        Mark half = Mark.of(podium, awaitAccepted(podium, api, records / 2));
        awaitAccepted(podium, api, records);
        long loggedMillis = System.currentTimeMillis();
        await(podium)
                .until(() -> api.list(new ListKey(Window.ALL, Country.WORLD), 1).toMillis() > loggedMillis);
        Mark end = Mark.of(podium, records);

        print("cold", start, half, "logged");
        print("warm", half, end, "listed");
        print("whole", start, end, "listed");
    }

    private record Mark(long records, long nanos, Duration cpu) {
        static Mark of(Process podium, long records) {
            return new Mark(
                    records, System.nanoTime(), podium.info().totalCpuDuration().orElseThrow());
        }
    }

    private static void print(String name, Mark from, Mark to, String until) {
        long records = to.records() - from.records();
        System.out.printf(
                Locale.ROOT,
                "%-11s%,d records, %s at %,.0f a second, for %.1f us each%n",
                name,
                records,
                until,
                records * 1e9 / (to.nanos() - from.nanos()),
                to.cpu().minus(from.cpu()).toNanos() / 1000.0 / records);
    }

    private static long awaitAccepted(Process podium, ReadApi api, long atLeast) {
        return await(podium).until(() -> accepted(api), accepted -> accepted >= atLeast);
    }

    private static ConditionFactory await(Process podium) {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptionsInstanceOf(IOException.class)
                .failFast("Podium stopped", () -> !podium.isAlive());
    }

    private static long accepted(ReadApi api) throws IOException {
        try (InputStream metrics =
                api.base().resolve("/actuator/prometheus").toURL().openStream()) {
            return new String(metrics.readAllBytes(), US_ASCII)
                    .lines()
                    .filter(line -> line.startsWith("podium_source_records_total") && line.contains("\"accepted\""))
                    .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        }
    }

    private static boolean check(ReadApi api, ExpectedLists expected) throws IOException {
        int wrong = 0;
        for (Map.Entry<Country, List<Ranking.Entry>> list : expected.lists().entrySet()) {
            List<Ranking.Entry> served = api.list(new ListKey(Window.ALL, list.getKey()), TopKList.MAX_K)
                    .entries();
            wrong += served.equals(list.getValue()
                            .subList(0, Math.min(TopKList.MAX_K, list.getValue().size())))
                    ? 0
                    : 1;
        }
        System.out.printf(
                Locale.ROOT,
                "%-11s%d of %d all-time lists differ from the recount%n",
                "exact",
                wrong,
                expected.lists().size());
        return wrong == 0;
    }
}
