package io.podium.system;

import static io.podium.core.Country.WORLD;
import static io.podium.system.kit.Deployment.TOPICS;
import static io.podium.system.kit.Patience.await;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.core.time.ChartPeriod;
import io.podium.system.kit.AcknowledgedViews;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Deployment;
import io.podium.system.kit.Deployment.ServiceProcess;
import io.podium.system.kit.Periods;
import io.podium.system.kit.Playback;
import io.podium.system.kit.Release;
import io.podium.system.kit.Traffic;
import io.podium.testing.KafkaBroker;
import io.podium.testing.Recount;
import io.podium.testing.RedisServer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two ingests, two counters and a read API, each a process of its own, on a real broker and a real Redis. */
@Order(2)
class SeparateServicesIT {
    /** {@link Traffic} leaves this country alone, so a single view is enough to be on its lists. */
    private static final Country QUIET = Country.parse("IS").orElseThrow();

    private static final String TOKEN = "only-for-this-test";
    private static final AcknowledgedViews ledger = new AcknowledgedViews();

    @TempDir
    private static Path folder;

    private static KafkaBroker kafka;
    private static RedisServer redis;
    private static Deployment deployment;
    private static ServiceProcess ingest;
    private static ServiceProcess otherIngest;
    private static ServiceProcess counter;
    private static ServiceProcess otherCounter;
    private static ServiceProcess api;

    @BeforeAll
    static void deploy() {
        kafka = KafkaBroker.started(Map.of("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000"));
        redis = RedisServer.launch();
        deployment = new Deployment(
                folder,
                kafka.bootstrapServers(),
                redis.url(),
                (command, service) -> service.with("PODIUM_ADMIN_TOKEN", TOKEN));
        ingest = deployment.ingest();
        otherIngest = deployment.ingest();
        counter = deployment.counter();
        otherCounter = deployment.counter();
        api = deployment.api(counter);
    }

    @BeforeEach
    void heal() {
        deployment.heal();
    }

    @AfterAll
    static void tearDown() {
        deployment.close();
        redis.close();
        kafka.close();
    }

    @Test
    void killingACounterUnderTrafficLosesAndDoublesNothing() {
        awaitBothCountersWorking();
        List<Chart> served = new ArrayList<>();
        Traffic traffic = new Traffic(20270105, ledger, ingest.http());
        try (traffic) {
            watchLists(served, 3);
            Chart before = Chart.read(api.http(), Window.ALL, WORLD);
            long acknowledged = ledger.counted();
            await("more views in flight").until(() -> ledger.counted() > acknowledged);
            assertThat(before.viewsOf("video-1")).as("counting has begun").isPositive();

            otherCounter.process().kill();
            // The lists move again only when the survivor has taken over every partition.
            watchLists(served, 3);

            deployment.heal();
            awaitBothCountersWorking();
            watchLists(served, 2);
        }

        ledger.assertListsExact(api.http());
        ledger.assertCountsExact(api.http(), WORLD);
        ledger.assertCountsExact(api.http(), Country.parse("VN").orElseThrow());
        assertThat(ledger.repeats()).isPositive();
        Recount log = Recount.ofTopic(kafka.bootstrapServers(), TOPICS.views());
        served.forEach(chart -> chart.assertEquals(log));

        Instant now = Instant.now();
        Periods periods = new Periods(api.http(), log);
        periods.assertChart(ChartPeriod.around(LocalDate.ofInstant(now, ZoneOffset.UTC), ChronoUnit.WEEKS), WORLD, now);
        Stream.of(ChronoUnit.HOURS, ChronoUnit.DAYS)
                .forEach(step -> periods.assertHistory(VideoId.of("video-1"), step, "", now));
        JsonNode trending = periods.readAfter("/v1/trending?k=1000", now);
        assertThat(trending.findValuesAsString("videoId"))
                .isNotEmpty()
                .isEqualTo(log.trending(WORLD, ListFilter.NONE, Periods.instant(trending, "to"), 1000).stream()
                        .map(entry -> entry.video().toString())
                        .toList());
        long exported = Release.built(folder)
                .with("PODIUM_ADMIN_TOKEN", TOKEN)
                .output("export", "--daily", "--url=" + api.http().url())
                .lines()
                .filter(row -> row.matches("\\d{4}-.*,\\d+"))
                .mapToLong(row -> Long.parseLong(row.substring(row.lastIndexOf(',') + 1)))
                .sum();
        assertThat(exported).as("the days of both counters").isEqualTo(log.counted());
    }

    @Test
    void viewPostedToTwoIngestsAcrossAMinuteAndACounterRestartCountsOnce() {
        Instant minute = Instant.now().minusSeconds(5).truncatedTo(MINUTES);
        ledger.post(ingest.http(), List.of(Playback.of("twice", "s", QUIET.code(), minute.minusSeconds(2))));
        assertThat(viewsThisHour("twice")).isEqualTo(1);

        counter.process().kill();
        otherCounter.process().stop();
        deployment.heal();
        ledger.post(otherIngest.http(), List.of(Playback.of("twice", "s", QUIET.code(), minute.plusSeconds(2))));

        assertThat(viewsThisHour("twice")).isEqualTo(1);
    }

    @Test
    void recordDated2099InTheTopicCountsNowAndExpiresNothing() throws Exception {
        ledger.post(ingest.http(), sessionsWatching("future", 0, 10));
        Instant future = Instant.parse("2099-01-01T00:00:00Z");
        View view = Playback.of("future", "traveller", QUIET.code(), future).toView();
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(client(), new ByteArraySerializer(), new ByteArraySerializer())) {
            int partition = new Partitioner(Deployment.PARTITIONS).partitionOf(view);
            ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                    TOPICS.views(), partition, future.toEpochMilli(), null, ViewBatches.encode(List.of(view)));
            ledger.add(view, producer.send(record).get().timestamp());
        }
        ledger.post(ingest.http(), sessionsWatching("future", 10, 20));

        assertThat(viewsThisHour("future")).isEqualTo(21);
        assertThat(Chart.read(api.http(), Window.HOUR, WORLD).to()).isBefore(Instant.now());
        ledger.assertListsExact(api.http());
    }

    @Test
    void thirtySessionsOnOneAddressCountThirtyThoughOneRepeats() {
        List<Playback> views = sessionsWatching("classroom", 0, 30);
        ledger.post(ingest.http(), views);
        for (int copy = 0; copy < 4; copy++) {
            ledger.post(otherIngest.http(), views.subList(0, 1));
        }

        assertThat(viewsThisHour("classroom")).isEqualTo(30);
    }

    @Test
    void withRedisDownEverythingLivesAndTheApiStaysReadyWithItsLastList() {
        Chart last = Chart.readAfter(api.http(), Window.DAY, WORLD, Instant.now());

        redis.stop();
        try {
            await("the API to notice")
                    .until(() -> api.http()
                            .json("/v1/status")
                            .path("store")
                            .asString()
                            .equals("down"));
            assertThat(Chart.read(api.http(), Window.DAY, WORLD).to()).isAfterOrEqualTo(last.to());
            assertThat(api.management().get("/actuator/health/readiness").statusCode())
                    .isEqualTo(200);
            for (ServiceProcess node : List.of(ingest, counter, api)) {
                assertThat(node.management().get("/actuator/health/liveness").statusCode())
                        .isEqualTo(200);
            }
        } finally {
            redis.start();
        }

        ledger.assertListsExact(api.http());
    }

    @Test
    void healthAndMetricsAreOnTheManagementPortOnly() {
        for (ServiceProcess node : List.of(ingest, counter, api)) {
            assertThat(node.management().status("/actuator/prometheus")).isEqualTo(200);
            assertThat(node.management().status("/actuator/env")).isEqualTo(404);
            assertThat(node.http().status("/actuator/prometheus")).isEqualTo(404);
        }
    }

    @Test
    void runCanUseTheSameKafkaAndRedisInANamespaceOfItsOwn(@TempDir Path data) {
        try (var run = Release.built(data)
                .start(
                        "run",
                        "--port=0",
                        "--kafka=" + kafka.bootstrapServers(),
                        "--redis=" + redis.url(),
                        "--podium.namespace=guest",
                        "--podium.partitions=2",
                        "--podium.counter.epoch=1s")) {
            AcknowledgedViews guest = new AcknowledgedViews();
            guest.post(run.awaitUrl(), sessionsWatching("guest", 0, 3));

            guest.assertListsExact(run.awaitUrl());
            assertThat(redis.command("KEYS", "*guest*")).isNotEmpty();
            assertThat(data.resolve("podium-data/kafka")).isEmptyDirectory();
        }
    }

    private static long viewsThisHour(String video) {
        return Chart.readAfter(api.http(), Window.HOUR, QUIET, Instant.now()).viewsOf(video);
    }

    private static List<Playback> sessionsWatching(String video, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(session -> Playback.of(video, "session-" + session, QUIET.code(), Instant.now()))
                .toList();
    }

    private static void watchLists(List<Chart> served, int rounds) {
        for (int round = 0; round < rounds; round++) {
            Instant now = Instant.now();
            Window.EVERY.forEach(window -> served.add(Chart.readAfter(api.http(), window, WORLD, now)));
        }
    }

    private static void awaitBothCountersWorking() {
        String group = TOPICS.counterGroup();
        try (Admin admin = Admin.create(client())) {
            await("both counters to own views")
                    .until(() -> admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                                    .filter(member -> member.assignment().topicPartitions().stream()
                                            .anyMatch(owned -> owned.topic().equals(TOPICS.views())))
                                    .map(member -> member.groupInstanceId()
                                            .orElseThrow()
                                            .replaceFirst("-\\d+$", ""))
                                    .distinct()
                                    .count()
                            == 2);
        }
    }

    private static Map<String, Object> client() {
        return Map.of("bootstrap.servers", kafka.bootstrapServers());
    }
}
