package io.podium.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.log.Commands;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.core.time.ChartPeriod;
import io.podium.system.kit.AcknowledgedViews;
import io.podium.system.kit.Http;
import io.podium.system.kit.Periods;
import io.podium.system.kit.Playback;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import io.podium.system.kit.Tollgate;
import io.podium.system.kit.Traffic;
import io.podium.testing.KafkaBroker;
import io.podium.testing.Ports;
import io.podium.testing.Recount;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An installation moves from the embedded broker to another Kafka and partition count, while players post and retry. */
@Order(4)
class BackupIT {
    private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");
    private static final String TOKEN = "only-for-this-test";

    private record Posted(List<Playback> views, Instant acknowledged) {}

    private final AcknowledgedViews ledger = new AcknowledgedViews();
    private final Recount recount = ledger.recount().inZone(ZONE);
    private final Random random = new Random(20270119);
    private final Instant burst = Instant.now().minusSeconds(7200).truncatedTo(ChronoUnit.MINUTES);
    private final LocalDate today = LocalDate.now(ZONE);

    @TempDir
    Path folder;

    @Test
    void aBackupUnderLoadRestoresEverythingElsewhereThoughBothCommandsAreKilled() throws Exception {
        Release release = Release.built(folder).with("PODIUM_ADMIN_TOKEN", TOKEN);
        String feed = "http://127.0.0.1:" + Ports.free() + "/world.xml";
        Files.writeString(folder.resolve("feeds.txt"), feed);
        try (KafkaBroker kafka = KafkaBroker.started(Map.of());
                PodiumProcess old = release.start(
                        "run",
                        "--port=0",
                        "--feeds=feeds.txt",
                        "--podium.news.allowed-hosts=" + URI.create(feed).getAuthority(),
                        "--podium.partitions=2",
                        "--podium.charts.zone=" + ZONE);
                PodiumProcess next = release.start(
                        "run",
                        "--port=0",
                        "--news",
                        "--data=next",
                        "--kafka=" + kafka.bootstrapServers(),
                        "--podium.partitions=3",
                        "--podium.ingest.await-restore=true")) {
            Release before = release.with("PODIUM_URL", old.awaitUrl().url());
            String voidId = moderate(before, old.awaitUrl());
            List<Posted> posted = backUpUnderLoad(before, old.awaitUrl());
            assertThat(before.refusal("restore", "site.backup")).contains("not empty");
            old.kill();

            Http api = next.awaitUrl();
            Release after = release.with("PODIUM_URL", api.url());
            restoreWhilePlayersRetry(after, api, posted);

            assertEverythingIsExact(api);
            assertThat(after.output("news", "sources")).contains(feed);
            assertThat(api.jsonOnceAvailable("/v1/channels/studio/views")
                            .path("views")
                            .asLong())
                    .isEqualTo(
                            recount.counts(Country.WORLD, null, Instant.now()).get(VideoId.of("video-1")));
            assertThat(after.output("voids")).contains(voidId);
            assertThat(after.output("import", "log.csv")).contains(" 0  loaded", " 1  skipped: imported before");
            assertThat(after.output("export", "--daily", "--to=" + today.minusDays(30)))
                    .isEqualTo("date,videoId,country,views\n2020-02-29,old,,1\n" + today.minusDays(40)
                            + ",video-3,VN,70\n");

            after.output("unvoid", voidId);
            note(Commands.on(VideoId.of("botted"))
                    .setUndo(VoidId.parse(voidId).orElseThrow().number()));
            api.post(List.of(Playback.of("erased", "later", "VN", Instant.now())));
            assertEverythingIsExact(api);
            assertThat(after.output("history", "botted", "--step=minute")).contains("botted: 31 views", "30  " + burst);
            assertThat(after.output("top", "--period=" + today.getYear(), "-k1"))
                    .contains("MOVE", "video-");
        }
    }

    /** Leaves something of every kind that a backup must hold, and returns the void's id. */
    private String moderate(Release podium, Http api) throws IOException {
        ledger.post(
                api,
                IntStream.range(0, 30)
                        .mapToObj(bot -> Playback.of("botted", "bot-" + bot, "US", burst))
                        .toList());
        ledger.post(
                api,
                List.of(
                        Playback.of("botted", "fan", "US", Instant.now()),
                        Playback.of("erased", "fan", "VN", Instant.now())));
        String[] span = {"void", "botted", "--from=" + burst.plusSeconds(5), "--to=" + burst.plusSeconds(6)};
        assertThat(podium.output(
                        Stream.concat(Stream.of(span), Stream.of("--dry-run")).toArray(String[]::new)))
                .contains("would remove 30 views of botted from " + burst + " to " + burst.plusSeconds(60));
        String voided = podium.output(span);
        assertThat(voided).contains("Voided 30 views");
        note(Commands.on(VideoId.of("botted"))
                .setVoidSpan(VoidSpan.newBuilder()
                        .setFromMillis(burst.toEpochMilli() + 5000)
                        .setToMillis(burst.toEpochMilli() + 6000)));
        assertThat(podium.output("erase", "erased")).doesNotContain("Warning");
        note(Commands.on(VideoId.of("erased")).setErased(true));
        admin(api, "PUT", "/v1/admin/videos/video-2/hidden", "{}");
        note(Commands.on(VideoId.of("video-2")).setHidden(true));
        admin(api, "PUT", "/v1/admin/videos/video-1", "{\"title\": \"First\", \"channel\": \"studio\"}");

        Files.writeString(
                folder.resolve("days.csv"),
                "date,videoId,country,views\n%s,video-3,VN,70\n%s,video-3,VN,5\n"
                        .formatted(today.minusDays(40), today.minusDays(3)));
        podium.output("import", "days.csv", "--daily");
        int vietnam = Country.parse("VN").orElseThrow().number();
        note(Commands.on(VideoId.of("video-3"))
                .setRollup(DayViews.newBuilder()
                        .addDays((int) today.toEpochDay() - 40)
                        .addDays((int) today.toEpochDay() - 3)
                        .addCountries(vietnam)
                        .addCountries(vietnam)
                        .addViews(70)
                        .addViews(5)));
        Files.writeString(folder.resolve("log.csv"), "videoId,sessionId,viewedAt\nold,s,2020-02-28T18:30:00Z\n");
        podium.output("import", "log.csv");
        recount.addImported(
                Playback.of("old", "s", "", Instant.parse("2020-02-28T18:30:00Z"))
                        .toView(),
                System.currentTimeMillis());
        return voided.substring(voided.indexOf("podium unvoid ") + "podium unvoid ".length())
                .strip();
    }

    /** Returns the posts that players will send again: all that the backup may lack, and some that it has. */
    private List<Posted> backUpUnderLoad(Release podium, Http api) throws IOException {
        AtomicBoolean backedUp = new AtomicBoolean();
        CompletableFuture<List<Posted>> players = inBackground(() -> {
            List<Posted> posted = new ArrayList<>();
            while (!backedUp.get()) {
                List<Playback> views = Traffic.batch(random, 50);
                ledger.post(api, views);
                posted.add(new Posted(views, Instant.now()));
            }
            return posted;
        });
        String said;
        try (Tollgate gate = new Tollgate(api, 3)) {
            gate.killMidway(podium, "backup", "--output=site.backup");
            assertThat(folder.resolve("site.backup")).doesNotExist();
            said = podium.output("backup", "--output=site.backup");
        } finally {
            backedUp.set(true);
        }
        Instant to = Instant.parse(said.replaceFirst("(?s).*logged before (\\S+), and news.*", "$1"));
        List<Posted> posted = players.join();
        assertThat(posted).anyMatch(post -> post.acknowledged().isAfter(to));
        return posted.stream()
                .filter(post -> !post.acknowledged().isBefore(to) || random.nextInt(4) == 0)
                .toList();
    }

    private void restoreWhilePlayersRetry(Release podium, Http api, List<Posted> retried) throws IOException {
        CompletableFuture<List<Posted>> players = inBackground(() -> {
            retried.forEach(post -> api.post(post.views()));
            return retried;
        });
        byte[] whole = Files.readAllBytes(folder.resolve("site.backup"));
        Files.write(folder.resolve("cut.backup"), Arrays.copyOf(whole, whole.length - 1));
        assertThat(podium.refusal("restore", "cut.backup")).contains("Nothing was loaded", "cut short");
        try (Tollgate gate = new Tollgate(api, 3)) {
            gate.killMidway(podium, "restore", "site.backup");
        }
        assertThat(players).as("views wait for the end of the restore").isNotDone();
        assertThat(podium.output("restore", "site.backup")).contains("Restored news", "Restored from");
        players.join();
    }

    private void assertEverythingIsExact(Http api) {
        ledger.assertListsExact(api);
        ledger.assertCountsExact(api, Country.WORLD);
        Instant now = Instant.now();
        Periods periods = new Periods(api, recount);
        for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS)) {
            periods.assertChart(ChartPeriod.around(today, unit), Country.WORLD, now);
        }
        for (String video : List.of("video-1", "video-3", "botted", "erased")) {
            for (ChronoUnit step : List.of(ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS)) {
                periods.assertHistory(VideoId.of(video), step, "", now);
            }
        }
    }

    private void note(Command.Builder command) {
        recount.add(command.build(), System.currentTimeMillis());
    }

    private static void admin(Http api, String method, String path, String body) {
        assertThat(Http.sendOnceAvailable(api.request(path)
                                .header("Authorization", "Bearer " + TOKEN)
                                .method(method, HttpRequest.BodyPublishers.ofString(body)))
                        .statusCode())
                .isBetween(200, 202);
    }

    private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task, "players").start());
    }
}
