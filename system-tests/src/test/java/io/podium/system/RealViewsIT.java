package io.podium.system;

import static io.podium.core.Country.WORLD;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.time.ChartPeriod;
import io.podium.system.kit.AcknowledgedViews;
import io.podium.system.kit.Http;
import io.podium.system.kit.Periods;
import io.podium.system.kit.Playback;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import io.podium.testing.Recount;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * A shop's order lines stand in for views, with their real repeats, ties and missing countries. The data is UCI Online
 * Retail (Chen, Sain and Guo, 2012); CONTRIBUTING.md describes the file.
 */
@EnabledIfSystemProperty(named = "podium.test.data", matches = ".+")
@Order(5)
class RealViewsIT {
    private static final Duration SPAN = Duration.ofHours(47);

    @Test
    void everyWindowOfEveryCountryEqualsTheRecountBeforeAndAfterARestart(@TempDir Path folder) throws Exception {
        try (PodiumProcess run = Release.built(folder).start("run", "--port=0", "--podium.counter.epoch=1s")) {
            AcknowledgedViews ledger = new AcknowledgedViews();
            ledger.post(run.awaitUrl(), squeezedIntoTheLastTwoDays());
            assertThat(ledger.repeats()).isPositive();
            ledger.assertListsExact(run.awaitUrl());

            run.stop();
            run.start();

            ledger.assertListsExact(run.awaitUrl());
            ledger.assertCountsExact(run.awaitUrl(), WORLD);
            assertThePastIsChartedByItsRealDates(
                    Release.built(folder).with("PODIUM_URL", run.awaitUrl().url()), run.awaitUrl());
        }
    }

    private static void assertThePastIsChartedByItsRealDates(Release podium, Http api) throws IOException {
        podium.output("import", file().toString(), "--column=videoId=item", "--zone=UTC");
        Recount recount = new Recount();
        List<NamedCsvRecord> rows = rows();
        long loggedMillis = System.currentTimeMillis();
        rows.forEach(row -> recount.addImported(
                Playback.of(
                                row.getField("item"),
                                row.getField("session"),
                                row.getField("country"),
                                Instant.ofEpochMilli(millis(row)))
                        .toView(),
                loggedMillis));
        Instant logged = Instant.now();
        Periods periods = new Periods(api, recount);
        for (NamedCsvRecord row : List.of(rows.get(rows.size() / 2), rows.get(rows.size() - 1))) {
            LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(millis(row)), ZoneOffset.UTC);
            for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS)) {
                assertThat(periods.assertChart(ChartPeriod.around(day, unit), WORLD, logged)
                                .path("videos"))
                        .isNotEmpty();
            }
            periods.assertChart(
                    ChartPeriod.around(day, ChronoUnit.YEARS),
                    Country.parse(row.getField("country")).orElse(WORLD),
                    logged);
            periods.assertHistory(
                    VideoId.of(row.getField("item")),
                    ChronoUnit.DAYS,
                    "&from=" + day.minusDays(400) + "&to=" + day.plusDays(1),
                    logged);
        }
    }

    private static Path file() {
        return Path.of(System.getProperty("podium.test.data"), "views", "retail-events.csv");
    }

    private static List<NamedCsvRecord> rows() throws IOException {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(file())) {
            return csv.stream().toList();
        }
    }

    private static List<Playback> squeezedIntoTheLastTwoDays() throws IOException {
        List<NamedCsvRecord> rows = rows();
        LongSummaryStatistics times =
                rows.stream().mapToLong(RealViewsIT::millis).summaryStatistics();
        double squeeze = (double) SPAN.toMillis() / (times.getMax() - times.getMin());
        Instant now = Instant.now();
        return rows.stream()
                .map(row -> Playback.of(
                        row.getField("item"), row.getField("session"), row.getField("country"), now.minusMillis((long)
                                ((times.getMax() - millis(row)) * squeeze))))
                .toList();
    }

    private static long millis(NamedCsvRecord row) {
        return Instant.parse(row.getField("time")).toEpochMilli();
    }
}
