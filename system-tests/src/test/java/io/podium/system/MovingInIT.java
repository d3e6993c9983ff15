package io.podium.system;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.TopKList;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Http;
import io.podium.system.kit.Patience;
import io.podium.system.kit.Playback;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import io.podium.testing.Ports;
import io.podium.testing.Recount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Imports, moderation and exports through the real commands. The tests share one Podium, and use ids of their own. */
@Order(3)
class MovingInIT {
    @TempDir
    static Path folder;

    private static Release release;
    private static PodiumProcess run;
    private static Http api;
    private static PodiumProcess earlyImport;

    @BeforeAll
    static void start() throws IOException {
        int port = Ports.free();
        release = Release.built(folder).withTwoPartitions().with("PODIUM_URL", "http://127.0.0.1:" + port);
        String recent = Instant.now().minusSeconds(7200).toString();
        earlyImport = release.start(
                "import",
                file("videoId,country,views\nearly,KI,10\n"),
                file("videoId,country,viewedAt\n" + ("early,KI," + recent + "\n").repeat(3)),
                "--totals-include-log");
        Patience.await("the import to wait").until(() -> earlyImport.output().contains("in case it is starting"));
        run = release.start("run", "--port=" + port);
        api = run.awaitUrl();
    }

    @AfterAll
    static void stop() {
        earlyImport.close();
        run.close();
    }

    @Test
    void anImportWaitsForPodiumToStartAndCountsAnIncludedLogOnce() {
        Country kiribati = Country.parse("KI").orElseThrow();
        assertThat(earlyImport.awaitExit()).as(earlyImport::output).isZero();
        assertThat(listed(Window.ALL, kiribati)).containsExactly("early=10");
        assertThat(api.jsonOnceAvailable("/v1/videos/early/views")
                        .at("/windows/1d")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void totalsAddToViewsAndAreReplacedHiddenAndVoided() throws IOException {
        Country tuvalu = Country.parse("TV").orElseThrow();
        Instant burst = Instant.now().minusSeconds(600);
        api.post(List.of(Playback.of("007", "s1", "TV", Instant.now()), Playback.of("007", "bot", "TV", burst)));
        release.output("import", file("videoId,country,views,title\n007,TV,5000000000,Bond\n-h/;. 1,TV,9,Odd\n"));
        assertThat(listed(Window.ALL, tuvalu)).containsExactly("007=5000000002", "-h/;. 1=9");
        Patience.await("titles")
                .until(() -> api.json("/v1/top?window=all&country=TV&details=true")
                        .findValuesAsString("title")
                        .equals(List.of("Bond", "Odd")));

        release.output("import", file("videoId,country,views\n007,TV,3\n"));
        release.output("hide", "-h/;. 1");
        release.output("void", "007", "--from=" + burst, "--to=" + burst.plusSeconds(1));
        assertThat(listed(Window.ALL, tuvalu)).containsExactly("007=4");

        String catalogue = file("videoId,hidden\n-h/;. 1,false\n007,false\n");
        assertThat(release.output("import", catalogue)).contains("\n1 video stays hidden", "--unhide");
        assertThat(listed(Window.ALL, tuvalu)).containsExactly("007=4");
        release.output("import", catalogue, "--unhide");
        assertThat(listed(Window.ALL, tuvalu)).containsExactly("-h/;. 1=9", "007=4");
        release.output("hide", "007");
        release.output("unhide", "007");
        assertThat(listed(Window.ALL, tuvalu)).containsExactly("-h/;. 1=9", "007=4");

        Path token = folder.resolve("podium-data/admin-token");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(token)))
                .isEqualTo("rw-------");
        assertThat(folder.resolve("podium-data/logs/podium.log"))
                .content()
                .contains("Admin: hide \"-h/;. 1\"")
                .doesNotContain(Files.readString(token).strip());
        assertThat(release.with("PODIUM_ADMIN_TOKEN", "wrong").refusal("hide", "007"))
                .contains("401");
    }

    @Test
    void aBadRowLoadsNothingAndALogCountsEachRowOnce() throws IOException {
        Country nauru = Country.parse("NR").orElseThrow();
        String log = file(
                "videoId,viewedAt,country\nold,2015-01-01T00:00Z,NR\nold,2015-01-01T00:00Z,NR\nnew,%s,NR\nbad,never,NR\n"
                        .formatted(Instant.now().minusSeconds(7200)));
        assertThat(failure("import", log)).contains("line 5: viewedAt must be", "Nothing was loaded");
        assertThat(listed(Window.ALL, nauru)).isEmpty();

        release.output("import", log, "--skip-bad-rows");
        Files.writeString(Path.of(log), "old,2015-01-01T00:00Z,NR\n", StandardOpenOption.APPEND);
        assertThat(release.output("import", log, "--skip-bad-rows")).contains(" 1  loaded", " 3  skipped: imported");
        String other = file("videoId,viewedAt,country\nold,2015-01-01T00:00Z,NR\n");
        assertThat(failure("import", other)).contains("Nothing was loaded", "--same-log", "--log-name");
        release.output("import", other, "--log-name=other");
        assertThat(listed(Window.ALL, nauru)).containsExactly("old=4", "new=1");
        assertThat(listed(Window.DAY, nauru)).containsExactly("new=1");
        assertThat(listed(Window.HOUR, nauru)).isEmpty();
    }

    @Test
    void aCatalogueFiltersTheListsAndKeepsAPrivateVideoOffThem() throws IOException {
        release.output("import", file("""
                videoId,country,views,title,category,tags,channel,visibility
                fado,PT,5,Fado,Music,live,Casa,public
                fado,ES,4,,,,,
                tango,ES,7,Tango,MUSIC,"live,dance",Casa,public
                draft,PT,99,Secret,Music,live,Casa,private
                goal,PT,50,Goal,Sport,live,Club,public
                """));
        release.output("import", file("videoId,title\ndraft,Still secret\n"));

        assertThat(release.output(
                        "top", "--window=all", "--region=eu", "--category=music", "--tag=Live", "--format=csv"))
                .isEqualTo("rank,videoId,views\n1,fado,9\n2,tango,7\n");
        assertThat(listed(new ListFilter("", "", "Casa", null, false, null))).containsExactly("fado=9", "tango=7");
        assertThat(listed(ListFilter.ofCategory("sport"))).containsExactly("goal=50");
        assertThat(api.json("/v1/videos?id=draft&id=goal").findValuesAsString("title"))
                .containsExactly("Goal");
    }

    private static List<String> listed(ListFilter filter) {
        return Chart.readAfter(api, new ListKey(Window.ALL, Country.WORLD, filter), Instant.now()).entries().stream()
                .map(entry -> entry.video() + "=" + entry.views())
                .toList();
    }

    @Test
    void anExportRebuildsTheSameStateOnOtherPartitions() throws IOException {
        try (PodiumProcess second = release.start("run", "--port=0", "--data=second", "--podium.partitions=3")) {
            // Enough for several pages of each new partition.
            String many = IntStream.range(0, 7000)
                    .mapToObj(i -> "many-" + i + ",,1,,\n")
                    .collect(Collectors.joining());
            release.output(
                    "import",
                    file("videoId,country,views,title,hidden\n=1+1,FJ,8,@home,\n=1+1,,2,,\ngone,FJ,99,Gone,yes\n"
                            + many));
            release.output("import", file("""
                    id,category_id,genres,channel_title,publish_time,nsfw,visibility
                    gone,10,Jazz|Live,-Studio,2027-01-05,yes,draft
                    """));
            api.post(List.of(
                    Playback.of("=1+1", "s", "FJ", Instant.now()), Playback.of("gone", "s", "AD", Instant.now())));
            release.output("export", "-o", "backup.csv");
            List<String> rows = Files.readAllLines(folder.resolve("backup.csv"));
            assertThat(rows)
                    .contains(
                            "'=1+1,,2,'@home,,,,,,,,,",
                            "'=1+1,FJ,9,,,,,,,,,,",
                            "gone,AD,1,Gone,,,true,10,Jazz|Live,'-Studio,2027-01-05T00:00:00Z,true,true",
                            "gone,FJ,99,,,,true,,,,,,")
                    .filteredOn(row -> row.startsWith("many-"))
                    .hasSize(7000);

            Http restored = second.awaitUrl();
            release.output("import", "backup.csv", "--data=second", "--url=" + restored.url());
            assertThat(release.output("export", "--data=second", "--url=" + restored.url())
                            .lines()
                            .sorted()
                            .toList())
                    .isEqualTo(rows.stream().sorted().toList());
            for (Country country : List.of(Country.WORLD, Country.parse("FJ").orElseThrow())) {
                assertThat(Chart.readAfter(restored, Window.ALL, country, Instant.now())
                                .entries())
                        .isEqualTo(Chart.readAfter(api, Window.ALL, country, Instant.now())
                                .entries());
            }
        }
    }

    /** Trending videos as a spreadsheet left them; CONTRIBUTING.md describes the files. */
    @Test
    @EnabledIfSystemProperty(named = "podium.test.data", matches = ".+")
    void aDamagedFileIsNamedAndTheRestEqualsARecount() throws IOException {
        Path file = data("youtube-USvideos.csv");
        assertThat(failure("import", file.toString()))
                .contains("#NAME?", "more cells", "views here, but", "--duplicates", "--skip-bad-rows");
        release.output("import", file.toString(), "--duplicates=max", "--skip-bad-rows");

        Map<String, Long> totals = new HashMap<>();
        Map<String, CsvRecord> lastRows = new HashMap<>();
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(file)) {
            csv.stream()
                    .skip(1)
                    .filter(row -> !row.getField(0).equals("#NAME?")
                            && String.join("", row.getFields().subList(11, row.getFieldCount()))
                                    .isEmpty())
                    .forEach(row -> {
                        totals.merge(row.getField(0), Long.parseLong(row.getField(5)), Math::max);
                        lastRows.put(row.getField(0), row);
                    });
        }
        Function<Predicate<CsvRecord>, List<String>> recount = kept -> totals.entrySet().stream()
                .filter(total -> total.getValue() > 0)
                .filter(total -> kept.test(lastRows.get(total.getKey())))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(TopKList.MAX_K)
                .map(String::valueOf)
                .toList();
        assertThat(listed(Window.ALL, Country.WORLD)).isEqualTo(recount.apply(row -> true));
        assertThat(listed(ListFilter.ofCategory("10")))
                .isEqualTo(recount.apply(row -> row.getField(3).equals("10")));
        assertThat(listed(new ListFilter("24", "funny", "", null, false, null)))
                .isNotEmpty()
                .isEqualTo(recount.apply(row -> row.getField(3).equals("24")
                        && Stream.of(row.getField(4).split("\\|"))
                                .anyMatch(tag -> tag.strip().equalsIgnoreCase("funny"))));
        for (String channel :
                lastRows.values().stream().map(row -> row.getField(2)).collect(Collectors.toSet())) {
            ListKey key = new ListKey(Window.ALL, Country.WORLD, new ListFilter("", "", channel, null, false, null));
            assertThat(Chart.of(key, api.json(Chart.path(key, TopKList.MAX_K))).entries())
                    .as(channel)
                    .map(entry -> entry.video() + "=" + entry.views())
                    .isEqualTo(recount.apply(row -> row.getField(2).equals(channel)));
        }
    }

    /** UCI Online Retail (Chen, Sain and Guo, 2012). */
    @Test
    @EnabledIfSystemProperty(named = "podium.test.data", matches = ".+")
    void aRealLogAndItsCatalogueEqualARecount() throws IOException {
        Recount recount = new Recount();
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(data("retail-events.csv"))) {
            csv.forEach(row -> recount.add(
                    Playback.of(
                                    row.getField("item"),
                                    row.getField("session"),
                                    row.getField("country"),
                                    Instant.parse(row.getField("time")))
                            .toView(),
                    Instant.now().toEpochMilli()));
        }
        assertThat(release.output("import", data("retail-events.csv").toString(), "--column=videoId=item"))
                .contains(
                        String.format(Locale.ROOT, " %,d  loaded", recount.counted()),
                        String.format(Locale.ROOT, " %,d  repeats", recount.repeats()));
        release.output("import", data("retail-items.csv").toString(), "--column=videoId=item");

        Instant loaded = Instant.now();
        for (String code : List.of("GB", "DE", "IE")) {
            Chart.readAfter(api, Window.ALL, Country.parse(code).orElseThrow(), loaded)
                    .assertEquals(recount);
        }
        Patience.await("a title")
                .until(() -> api.jsonOnceAvailable("/v1/videos?id=10120")
                        .findValuesAsString("title")
                        .equals(List.of("DOGGY RUBBER")));
    }

    private static Path data(String name) {
        return Path.of(System.getProperty("podium.test.data"), "views", name);
    }

    private static String file(String content) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "import", ".csv"), content)
                .toString();
    }

    private static String failure(String... arguments) {
        try (PodiumProcess process = release.start(arguments)) {
            assertThat(process.awaitExit()).as(process::output).isNotZero();
            return process.output();
        }
    }

    private static List<String> listed(Window window, Country country) {
        return Chart.readAfter(api, window, country, Instant.now()).entries().stream()
                .map(entry -> entry.video() + "=" + entry.views())
                .toList();
    }
}
