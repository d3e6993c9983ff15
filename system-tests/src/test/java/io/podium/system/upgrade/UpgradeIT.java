package io.podium.system.upgrade;

import static io.podium.system.kit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Playback;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import io.podium.system.kit.ShiftedClock;
import io.podium.testing.Recount;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What an earlier release stored opens whole. A fixture is the folder of a real release that lived through the {@link
 * Past} and was killed. This build takes over at that moment, and is itself killed once meanwhile, so the result does not depend on today's date.
 */
@ParameterizedClass
@MethodSource("fixtures")
@TestMethodOrder(OrderAnnotation.class)
@Order(7)
class UpgradeIT {
    private static Release release;
    private static Installation upgraded;
    private static Recount expected;

    @Parameter
    File fixture;

    static File[] fixtures() {
        return new File("src/test/upgrade").listFiles();
    }

    @BeforeParameterizedClassInvocation
    static void takeOver(File fixture, @TempDir Path folder) throws Exception {
        Process tar = new ProcessBuilder("tar", "-xzf", fixture.getPath(), "-C", folder.toString()).start();
        assertThat(tar.waitFor()).isZero();
        release = Release.built(folder);
        expected = Past.acknowledged();
        Instant killed = Instant.parse(Files.readString(folder.resolve("killed-at")));
        upgraded = Installation.startedAt(killMidway(killed.plusSeconds(5)), release, "--news");
    }

    /** Kills the first start once it has begun to rebuild the stores, and says what time it is then. */
    private static Instant killMidway(Instant start) {
        ShiftedClock clock = ShiftedClock.startingAt(start);

        try (PodiumProcess first = clock.set(release).start("run", "--port=0", "--news")) {
            await("a store to be given up")
                    .failFast(() -> !first.isAlive())
                    .ignoreException(NoSuchFileException.class)
                    .until(() -> !release.loggedErrors().isEmpty());
        }
        return clock.now().plusSeconds(5);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (upgraded != null) {
            upgraded.run().close();
        }
    }

    @Test
    @Order(1)
    void everyWindowHoldsEveryAcknowledgedViewAndBaseline() {
        upgraded.assertListsEqual(expected);
        assertCountsEqual(upgraded, expected);
    }

    @Test
    @Order(2)
    void detailsAndHiddenFlagsAreKept() {
        assertDetailsAndHidden(upgraded, "hidden", "hidden-last");
    }

    @Test
    @Order(3)
    void recentViewsAndImportsThatComeAgainCountOnceAndNewOnesCount() throws IOException {
        upgraded.http().post(Past.lastViews());
        for (String file : Past.FILES.keySet()) {
            upgraded.podium().output("import", Past.write(file, release.workingFolder()));
        }
        Instant now = upgraded.clock().now();
        Playback fresh = Playback.of("video-1", "after-the-upgrade", "VN", now);
        upgraded.http().post(List.of(fresh));
        expected.add(fresh.toView(), now.toEpochMilli());

        upgraded.assertListsEqual(expected);
    }

    @Test
    @Order(4)
    void newsKeepsItsStoriesSourcesClicksAndReaders() {
        assertThat(upgraded.http()
                        .jsonOnceAvailable("/v1/feed?topic=" + Past.TOPIC)
                        .findValuesAsString("title"))
                .containsExactlyInAnyOrderElementsOf(Past.HEADLINES);
        assertThat(upgraded.asAdmin("GET", "/v1/admin/sources", "")).contains("Harbour Post");
        assertThat(upgraded.send("reader-token", "GET", "/v1/me/follows", "")).contains(Past.TOPIC);

        JsonNode mostRead = upgraded.http().jsonOnceAvailable("/v1/feed/most-read");
        assertThat(mostRead.findValuesAsString("clicks")).containsExactly("1", "1");
    }

    @Test
    @Order(5)
    void oldViewsCanBeVoidedAndLeaveTheirWindowsOnTime() throws IOException {
        Instant now = upgraded.clock().now();
        Instant from = now.minus(Duration.ofDays(20));
        upgraded.asAdmin(
                "POST", "/v1/admin/videos/video-2/void", "{\"from\": \"%s\", \"to\": \"%s\"}".formatted(from, now));
        expected.add(Past.voidOf("video-2", from, now), now.toEpochMilli());
        upgraded.assertListsEqual(expected);

        // The killed release's stores have no known age, so they are rebuilt, and Kafka Streams logs each as a failed
        // restore.
        List<String> atTakeover = release.loggedErrors();
        assertThat(atTakeover).allMatch(line -> line.contains("-StateUpdater-") || line.contains("-StreamThread-"));
        assertThat(atTakeover).noneMatch(line -> line.contains(" io.podium.") || line.contains(" i.p."));

        upgraded.run().stop();
        upgraded = Installation.startedAt(now.plus(Duration.ofHours(30)), release);

        upgraded.assertListsEqual(expected);
        assertCountsEqual(upgraded, expected);
        assertThat(release.loggedErrors()).isEqualTo(atTakeover);
    }

    /** The first day is wholly in the old archive, with its midnight lists. The second is continued by this build. */
    @Test
    @Order(6)
    void theArchiveIsContinuedAndItsDaysAreRecounted() throws IOException {
        Path archive = release.workingFolder().resolve("podium-data/archive");
        List<Path> oldTables = parquetFiles(archive);

        String output = upgraded.podium().withSparkJob().output("reconcile");

        String clean = ": %,d views recounted, 0 missing from the counter, 0 surplus. Drift 0%%.";
        int secondDay = Past.MORNING_VIEWS.size() + Past.lastViews().size() + 1;
        assertThat(output)
                .contains("2026-03-10T00:00:00Z" + clean.formatted(Past.EVENING_VIEWS.size()))
                .contains("2026-03-11T00:00:00Z" + clean.formatted(secondDay))
                .doesNotContain("no served lists");
        assertThat(parquetFiles(archive)).containsAll(oldTables).hasSizeGreaterThan(oldTables.size());
    }

    @Test
    @Order(7)
    void theExportRestoresTotalsDetailsAndHiddenFlags(@TempDir Path empty) {
        Instant now = upgraded.clock().now();
        upgraded.run().close();
        upgraded =
                Installation.startedAt(now, Release.built(empty), "--podium.partitions=1", "--podium.counter.epoch=1s");

        upgraded.podium()
                .output("import", release.workingFolder().resolve("export.csv").toString());

        for (String country : Past.COUNTRIES) {
            Chart.readAfter(
                            upgraded.http(),
                            Window.ALL,
                            Past.country(country),
                            upgraded.clock().now())
                    .assertEquals(Past.exported());
        }
        assertDetailsAndHidden(upgraded, "hidden");
    }

    /** This also covers the hidden videos, which no list shows. */
    private static void assertCountsEqual(Installation podium, Recount recount) {
        await("the counts").untilAsserted(() -> {
            for (JsonNode video : videos(podium, Past.VIDEOS)) {
                VideoId id = VideoId.of(video.path("videoId").asString());
                Instant to = Instant.parse(video.path("to").asString());
                for (Window window : Window.EVERY) {
                    boolean all = window == Window.ALL;
                    Instant from = all ? null : Instant.ofEpochMilli(window.fromMillis(to.toEpochMilli()));
                    assertThat(video.at(all ? "/views" : "/windows/" + window.label())
                                    .asLong())
                            .as("%s in %s", id, window.label())
                            .isEqualTo(recount.counts(Country.WORLD, from, to).getOrDefault(id, 0L));
                }
            }
        });
    }

    private static void assertDetailsAndHidden(Installation podium, String... hidden) {
        JsonNode video = videos(podium, List.of("phở")).get(0);
        assertThat(Stream.of("title", "url", "thumbnailUrl")
                        .map(field -> video.path(field).asString()))
                .containsExactly("Phở at home", "https://videos.example/pho", "https://videos.example/pho.jpg");
        JsonNode listed = JsonMapper.shared().readTree(podium.asAdmin("GET", "/v1/admin/hidden", ""));
        assertThat(listed.findValuesAsString("videoId")).containsExactlyInAnyOrder(hidden);
        assertThat(listed.findValuesAsString("title")).contains("Taken down");
    }

    private static JsonNode videos(Installation podium, List<String> ids) {
        String query =
                ids.stream().map(id -> "id=" + URLEncoder.encode(id, UTF_8)).collect(joining("&"));
        JsonNode videos = podium.http().jsonOnceAvailable("/v1/videos?" + query).path("videos");
        assertThat(videos).hasSameSizeAs(ids);
        return videos;
    }

    private static List<Path> parquetFiles(Path archive) throws IOException {
        try (Stream<Path> files = Files.walk(archive)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
    }
}
