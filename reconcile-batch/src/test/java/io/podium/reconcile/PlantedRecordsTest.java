package io.podium.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.Commands;
import io.podium.core.log.ViewBatches;
import io.podium.core.log.VoidId;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.EpochsClosed;
import io.podium.core.proto.DeltasProto.Origin;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.reconcile.archive.Days;
import io.podium.reconcile.archive.KafkaAccess;
import io.podium.reconcile.recount.DayRecount;
import io.podium.reconcile.recount.ListDrift;
import io.podium.reconcile.report.DayReport;
import io.podium.testing.KafkaBroker;
import java.io.File;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job on topics written by the test, which can hold what a healthy counter never writes. */
class PlantedRecordsTest {
    private static final LocalDate DAY = LocalDate.parse("2026-03-01");
    private static final long NOON = Days.start(DAY) + 12 * Days.HOUR;
    private static final long EPOCH = 5000;

    @TempDir
    Path folder;

    private ReconciledNamespace site;

    @BeforeEach
    void open() throws Exception {
        site = new ReconciledNamespace(folder);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void aKilledOrRepeatedRunArchivesEveryCommittedRecordOnce() throws Exception {
        counted("cats", 10, 10);
        site.send(site.topics.views(), 0, NOON, new byte[] {-1});
        site.reconcile();
        Path state = site.archive.resolve("state");
        Path saved = Files.createDirectory(folder.resolve("saved"));
        for (File file : state.toFile().listFiles()) {
            Files.copy(file.toPath(), saved.resolve(file.getName()));
        }
        try (KafkaProducer<byte[], byte[]> aborted = new KafkaAccess(
                        ReconciledNamespace.KAFKA.bootstrapServers(), Map.of("transactional.id", "aborted"))
                .producer()) {
            aborted.initTransactions();
            aborted.beginTransaction();
            aborted.send(new ProducerRecord<>(site.topics.deltas(), counts("cats", 99, Origin.ORIGIN_VIEW)))
                    .get();
            aborted.abortTransaction();
        }
        counted("dogs", 5, 5);
        site.reconcile();
        // As if that run had been killed after writing its files.
        Utils.delete(state.toFile());
        Files.move(saved, state);
        counted("owls", 3, 3);

        site.reconcile();

        assertThat(ReconciledNamespace.SPARK
                        .read()
                        .parquet(site.archive + "/views")
                        .where("day = '" + DAY + "' and hour(viewed_at) = 12")
                        .count())
                .isEqualTo(18);
        assertThat(ReconciledNamespace.SPARK
                        .read()
                        .parquet(site.archive + "/deltas")
                        .selectExpr("sum(views)")
                        .first()
                        .getLong(0))
                .isEqualTo(18);
    }

    @Test
    void aDayWithViewsThatKafkaDroppedIsNamedAndNotCorrected() throws Exception {
        counted("cats", 10, 10);
        counted("dogs", 10, 3);
        close(Days.end(DAY) + 9 * Days.DAY);
        site.admin
                .deleteRecords(Map.of(new TopicPartition(site.topics.views(), 0), RecordsToDelete.beforeOffset(1)))
                .all()
                .get();

        ReconciledNamespace.JobRun run = site.reconcile("--apply", "--force", "--keep-days=7");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.output()).contains("Kafka deleted 1 records", "nothing is corrected");
        assertThat(site.correctionsSent()).isZero();
        assertThat(site.archive.resolve("reports/metrics.prom")).content().containsPattern("day_complete\\{.*} 0");
        assertThat(site.archive.resolve("views/day=" + DAY)).as("expired").doesNotExist();
        assertThat(site.reconcile("--apply", "--day=" + DAY).output()).contains("have expired");
    }

    @Test
    void aWrongListIsFoundButHeartbeatsAndHiddenPrivateVoidedAndImportedViewsAreNoFault() throws Exception {
        counted("right", 49, 50);
        for (long ago = 0; ago < 3 * Days.HOUR; ago += Days.HOUR) {
            site.log(NOON, List.of(new View(VideoId.of("right"), -1, ReconciledNamespace.VIETNAM, NOON - ago, 7)));
        }
        counted("inflated", 40, 40);
        counted("left-out", 30, 30);
        counted("hidden", 20, 20);
        counted("private", 25, 25);
        counted("voided", 10, 12);
        for (String video : List.of("right", "inflated", "left-out", "hidden")) {
            describe(video, Details.newBuilder().setCategory("Music"), DetailsPart.DETAILS_PART_CATEGORY);
        }
        describe("inflated", Details.newBuilder().setCategory("News"), DetailsPart.DETAILS_PART_CATEGORY);
        describe("private", Details.newBuilder().setPrivate(true), DetailsPart.DETAILS_PART_PRIVATE);
        describe("private", Details.newBuilder().setTitle("Still private"), DetailsPart.DETAILS_PART_TEXT);
        serve(ListKey.ofCategory(Window.DAY, "music"), entry("right", 50), entry("inflated", 40));
        serve(ListKey.ofCategory(Window.DAY, "news"), entry("inflated", 40));
        site.send(site.topics.deltas(), 0, NOON, counts("imported", 60, Origin.ORIGIN_IMPORT));
        command(Commands.on(VideoId.of("hidden")).setHidden(true));
        command(Commands.on(VideoId.of("voided"))
                .setVoidSpan(VoidSpan.newBuilder().setFromMillis(NOON).setToMillis(Long.MAX_VALUE)));
        serve(Country.WORLD, entry("imported", 60), entry("right", 50), entry("inflated", 44), entry("left-out", 30));
        serve(
                ReconciledNamespace.VIETNAM,
                entry("imported", 60),
                entry("right", 50),
                entry("inflated", 40),
                entry("ghost\u202E", 2));
        close(Days.end(DAY));

        ReconciledNamespace.JobRun run = site.reconcile("--apply", "--force");

        DayReport report = site.report(DAY);
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.output()).contains("inflated: 44 served, 40 expected", "ghost\\u202E");
        assertThat(ReconciledNamespace.list(report, "1d", "").drift()).isEqualTo(0.1);
        assertThat(ReconciledNamespace.list(report, "1d", "").missing()).isEmpty();
        assertThat(ReconciledNamespace.list(report, "1d", "VN").missing()).containsExactly("left-out");
        assertThat(ReconciledNamespace.list(report, "1d", "VN").wronglyListed()).containsExactly("ghost\u202E");
        assertThat(ReconciledNamespace.list(report, "1d", "music").missing()).containsExactly("left-out");
        assertThat(ReconciledNamespace.list(report, "1d", "music").wronglyListed())
                .containsExactly("inflated");
        assertThat(ReconciledNamespace.list(report, "1d", "news").drift()).isZero();
        assertThat(report.totals()).isEqualTo(new DayRecount.DayTotals(175, 0, 0));
        assertThat(site.correctionsSent()).isZero();
    }

    @Test
    void anUndoneVoidsViewsAreCheckedAgainAndAnErasedVideosAreNot() throws Exception {
        VoidSpan span =
                VoidSpan.newBuilder().setFromMillis(NOON).setToMillis(NOON + 1).build();
        counted("back", 30, 30);
        counted("short", 20, 18);
        counted("erased", 10, 7);
        for (String video : List.of("back", "short")) {
            command(Commands.on(VideoId.of(video)).setVoidSpan(span));
            command(Commands.on(VideoId.of(video))
                    .setUndo(VoidId.of(VideoId.of(video), span).number()));
        }
        command(Commands.on(VideoId.of("erased")).setErased(true));
        serve(Country.WORLD, entry("back", 30), entry("short", 18));
        close(Days.end(DAY));

        site.reconcile();

        DayReport report = site.report(DAY);
        assertThat(report.totals()).isEqualTo(new DayRecount.DayTotals(60, 2, 0));
        assertThat(ReconciledNamespace.list(report, "1d", "").missing()).isEmpty();
        assertThat(ReconciledNamespace.list(report, "1d", "").worst())
                .containsExactly(new ListDrift.DriftedVideo("short", 18, 20));
    }

    @Test
    void aLargeCorrectionNeedsForceAndOneThatAVoidOvertookIsStillOwed() throws Exception {
        counted("cats", 100, 80);
        command(Commands.on(VideoId.of("cats"))
                .setVoidSpan(VoidSpan.newBuilder().setToMillis(1)));
        command(Commands.on(VideoId.of("cats"))
                .setCorrection(Correction.newBuilder()
                        .setDay((int) DAY.toEpochDay())
                        .setAsOfMillis(NOON + EPOCH)
                        .addCells(Correction.Cell.newBuilder()
                                .setMinuteMillis(NOON)
                                .setCountry(ReconciledNamespace.VIETNAM.number())
                                .setViews(20))));
        close(Days.end(DAY));
        StringWriter pushed = new StringWriter();
        HttpServer gateway = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        gateway.createContext("/metrics/job/podium-reconcile", exchange -> {
            pushed.write(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, -1);
        });
        gateway.start();
        try {
            ReconciledNamespace.JobRun run = site.reconcile(
                    "--apply",
                    "--pushgateway=http://127.0.0.1:" + gateway.getAddress().getPort());

            assertThat(run.output()).contains("20.0000% of the day", "add --force");
            assertThat(site.correctionsSent()).isZero();
            assertThat(pushed.toString()).contains("last_success_timestamp_seconds{", "window=\"1d\"} 0.2\n");
        } finally {
            gateway.stop(0);
        }

        site.reconcile("--apply", "--force");

        assertThat(KafkaBroker.records(ReconciledNamespace.KAFKA.bootstrapServers(), site.topics.views()))
                .flatMap(record -> ViewBatches.parse(record.value()).commands())
                .singleElement()
                .satisfies(command -> {
                    assertThat(command.getCorrection().getSequence()).isEqualTo(1);
                    assertThat(command.getCorrection().getCells(0).getViews()).isEqualTo(20);
                });
    }

    private void counted(String video, int logged, int streamed) {
        site.log(NOON, ReconciledNamespace.views(video, 0, logged, NOON));
        site.send(site.topics.deltas(), 0, NOON, counts(video, streamed, Origin.ORIGIN_VIEW));
    }

    private static byte[] counts(String video, int views, Origin origin) {
        Delta.Builder delta = ReconciledNamespace.counts(video, views, NOON, NOON + EPOCH);
        delta.getCountsBuilder().setOrigin(origin);
        return delta.build().toByteArray();
    }

    private void command(Command.Builder command) {
        Delta.Builder delta = Delta.newBuilder();
        delta.getCommandsBuilder().setEpochEndMillis(NOON + Days.HOUR).addCommands(command);
        site.send(site.topics.deltas(), 0, NOON, delta.build().toByteArray());
    }

    private void close(long untilMillis) {
        site.tick(untilMillis);
        for (int i = 0; i < 4; i++) {
            Delta closed = Delta.newBuilder()
                    .setClosed(EpochsClosed.newBuilder().setSource(i / 2).setUntilMillis(untilMillis))
                    .build();
            site.send(site.topics.deltas(), i % 2, untilMillis, closed.toByteArray());
        }
    }

    private void describe(String video, Details.Builder details, DetailsPart part) {
        command(new DetailsEdit(details.build(), Set.of(part)).into(Commands.on(VideoId.of(video))));
    }

    private void serve(Country country, Ranking.Entry... entries) {
        serve(new ListKey(Window.DAY, country), entries);
    }

    private void serve(ListKey key, Ranking.Entry... entries) {
        Instant to = Instant.ofEpochMilli(Days.end(DAY));
        TopKList list = new TopKList(key, to, to, Ranking.of(List.of(entries)), List.of());
        site.send(site.topics.served(), 0, to.toEpochMilli(), list.encode());
    }

    private static Ranking.Entry entry(String video, long views) {
        return new Ranking.Entry(VideoId.of(video), views);
    }
}
