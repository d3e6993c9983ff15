package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.list.ListFilter;
import io.podium.core.list.Ranking;
import io.podium.core.list.Recency;
import io.podium.core.list.Region;
import io.podium.core.log.Commands;
import io.podium.core.log.VoidId;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.ChartSpec;
import io.podium.core.proto.QueriesProto.ChartsQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.Series;
import io.podium.core.proto.QueriesProto.SeriesQuestion;
import io.podium.core.proto.QueriesProto.VoidsQuestion;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.core.time.ChartPeriod;
import io.podium.core.time.ZoneDays;
import io.podium.counter.model.HistoryRules;
import io.podium.counter.sim.PlainNode;
import io.podium.counter.sim.RandomHistory;
import io.podium.counter.sim.Simulation;
import io.podium.testing.Recount;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Charts of periods, trending and series in the simulation, each held against a recount. A failure prints its seed. */
class HistoryTest {
    private static final Country VIETNAM = Country.parse("VN").orElseThrow();
    private static final VideoId CATS = VideoId.of("cats");

    /** Readers of the past, and an editor who changes the catalogue under them. */
    static final class Historians {
        private record Wanted(ChartPeriod period, Country country, ListFilter filter) {}

        private final Simulation world;
        private final Random random;
        private final ZoneDays days;
        private final List<Wanted> wanted = new ArrayList<>();
        private final Map<Wanted, Long> checkedTo = new HashMap<>();
        int chartsRead;
        int seriesRead;

        Historians(Simulation world, Random random) {
            this.world = world;
            this.random = random;
            this.days = new ZoneDays(world.rules().history().zone().get());
            Stream.generate(this::anyChart).limit(5).forEach(wanted::add);
        }

        void visit() {
            if (random.nextInt(10) == 0) {
                edit();
            }
            if (random.nextInt(60) == 0) {
                wanted.set(random.nextInt(wanted.size()), anyChart());
            }
            if (random.nextInt(150) == 0) {
                ((PlainNode) world.node(random.nextInt(world.nodes()))).restart();
            }
            wanted.forEach(this::read);
            if (random.nextInt(4) == 0) {
                readSeries();
            }
        }

        private void edit() {
            Details details = Details.newBuilder()
                    .setCategory(pick(List.of("", "music", "music")))
                    .setChannel(pick(List.of("", "studio")))
                    .setPrivate(random.nextInt(6) == 0)
                    .setPublishedAtMillis(world.nowMillis() - random.nextInt(8) * 86_400_000L)
                    .build();
            world.command(new DetailsEdit(details, DetailsEdit.ERASE_WITH_FLAGS.parts())
                    .into(Commands.on(RandomHistory.id(random.nextInt(RandomHistory.VIDEOS)))));
        }

        /** With no period, it is trending. */
        private Wanted anyChart() {
            LocalDate day = LocalDate.ofEpochDay(days.dayOf(world.nowMillis()) - pick(List.of(-1, 0, 0, 1, 7, 31)));
            ChronoUnit unit = pick(List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS));
            Region region = random.nextInt(5) == 0 ? Region.parse("PACIFIC", "VN US") : null;
            return new Wanted(
                    random.nextInt(4) == 0 ? null : ChartPeriod.around(day, unit),
                    region != null || random.nextBoolean() ? Country.WORLD : VIETNAM,
                    new ListFilter(
                            random.nextInt(4) == 0 ? "music" : "",
                            "",
                            "",
                            random.nextInt(5) == 0 ? Recency.WEEK : null,
                            false,
                            region));
        }

        /** Returns its instant, or 0 if it is not ready. */
        private long read(Wanted chart) {
            ChartSpec.Builder spec = ChartSpec.newBuilder()
                    .setCountry(chart.country().number())
                    .setFilter(chart.filter().toProto());
            ChartPeriod period = chart.period();
            Answer answer = world.ask(Query.newBuilder()
                    .setCharts(ChartsQuestion.newBuilder()
                            .addCharts(
                                    period == null
                                            ? spec.setTrending(true)
                                            : spec.setFirstDay(period.firstDay())
                                                    .setEndDay(period.endDay())))
                    .build());
            if (answer.getChartsCount() > 0
                    && !Objects.equals(checkedTo.put(chart, answer.getToMillis()), answer.getToMillis())) {
                Instant to = Instant.ofEpochMilli(answer.getToMillis());
                Recount recount = world.recount();
                List<Ranking.Entry> expected = period == null
                        ? recount.trending(
                                chart.country(),
                                chart.filter(),
                                to,
                                world.rules().k())
                        : recount.chart(
                                chart.country(),
                                chart.filter(),
                                recount.startOf(period.first()),
                                recount.startOf(period.plus(1).first()),
                                to,
                                world.rules().k());
                assertThat(Ranking.fromProto(answer.getCharts(0).getRanking()).entries())
                        .as("%s to %s", chart, to)
                        .isEqualTo(expected);
                chartsRead += expected.isEmpty() ? 0 : 1;
            }
            return answer.getToMillis();
        }

        void readSeries() {
            ChronoUnit step = pick(List.of(ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS));
            long length = step == ChronoUnit.DAYS ? 1 : step.getDuration().toMillis();
            long end = step == ChronoUnit.DAYS
                    ? days.dayOf(world.nowMillis()) + 1
                    : (world.nowMillis() / length + 1) * length;
            VideoId video = random.nextInt(3) == 0 ? null : RandomHistory.id(random.nextInt(RandomHistory.VIDEOS));
            Country country = random.nextBoolean() ? Country.WORLD : VIETNAM;
            SeriesQuestion.Builder question = SeriesQuestion.newBuilder()
                    .setSplit(SeriesQuestion.Split.valueOf(step.name().replace("S", "")))
                    .setStart(end - 2000 * length)
                    .setEnd(end)
                    .setCountry(country.number());
            Answer answer = world.ask(Query.newBuilder()
                    .setSeries(
                            video == null ? question.setChannel("studio") : question.setVideoId(video.toByteString()))
                    .build());
            if (answer.getPending() || answer.getToMillis() == 0) {
                return;
            }
            Instant to = Instant.ofEpochMilli(answer.getToMillis());
            Map<Instant, Long> found = new TreeMap<>();
            for (int i = 0; i < answer.getSeries().getKeysCount(); i++) {
                long at = question.getStart() + answer.getSeries().getKeys(i) * length;
                found.put(
                        Instant.ofEpochMilli(step == ChronoUnit.DAYS ? days.startMillis((int) at) : at),
                        answer.getSeries().getViews(i));
            }
            Map<Instant, Long> expected = world.recount()
                    .history(
                            video == null
                                    ? world.recount()
                                            .listed(new ListFilter("", "", "studio", null, false, null), to, false)
                                    : video::equals,
                            country,
                            step,
                            to);
            long keptFromMillis = step == ChronoUnit.DAYS
                    ? 0
                    : Math.max(question.getStart(), answer.getSeries().getFromMillis());
            Stream.of(found, expected)
                    .forEach(points -> points.keySet().removeIf(at -> at.toEpochMilli() < keptFromMillis));
            assertThat(found)
                    .as("%s of %s in %s to %s", step, video, country, to)
                    .isEqualTo(expected);
            seriesRead += expected.isEmpty() ? 0 : 1;
        }

        void assertEveryChartCatchesUp() {
            world.run(Duration.ofMinutes(1));
            long caughtUpMillis = world.nowMillis();
            for (int round = 0; round < 4; round++) {
                wanted.forEach(this::read);
                world.run(Duration.ofSeconds(5));
            }
            assertThat(wanted).allSatisfy(chart -> assertThat(read(chart)).isGreaterThan(caughtUpMillis));
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }

    /** Lord Howe Island's summer time, which is half an hour, ends on 4 April. */
    @ParameterizedTest
    @CsvSource({"1, UTC, 0", "2, America/New_York, 58", "3, Asia/Kolkata, 15", "4, Australia/Lord_Howe, 78"})
    void everyChartAndSeriesEqualsARecount(long seed, ZoneId zone, int daysToWait) {
        Random random = new Random(seed + Long.getLong("podium.test.seed", 0));
        try (Simulation world = new Simulation(
                Simulation.with(ExactListsTest.smallHeaps(random), new HistoryRules(() -> zone, 0)), PlainNode::new)) {
            world.run(Duration.ofDays(daysToWait));
            Historians readers = new Historians(world, random);
            new RandomHistory(world, random, readers::visit).play(Duration.ofDays(35));
            readers.assertEveryChartCatchesUp();
            assertThat(readers.chartsRead).isGreaterThan(50);
            assertThat(readers.seriesRead).isGreaterThan(50);
        }
    }

    @Test
    void viewsThatAWrongClockDatedToAnotherDayComeBackToTheirOwn() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 100), PlainNode::new)) {
            world.run(Duration.ofSeconds(10));
            world.setClockError(Duration.ofDays(3));
            world.blur(world.trueMillis(), world.trueMillis() + 200_000);
            watch(world, 3, Duration.ZERO);
            world.run(Duration.ofSeconds(10));
            world.setClockError(Duration.ZERO);
            world.run(Duration.ofSeconds(15));
            world.run(Duration.ofMinutes(4));
            assertThat(daysOf(world)).containsOnly(Map.entry(0, 3L));
        }
    }

    @Test
    void daysPastTheirKeepingAreDroppedAndTheAllTimeCountStays() {
        try (Simulation world = new Simulation(
                Simulation.with(Simulation.rules(1, 3, 3, 100), new HistoryRules(() -> ZoneOffset.UTC, 32)),
                PlainNode::new)) {
            watch(world, 2, Duration.ofDays(20));
            watch(world, 3, Duration.ofDays(1));
            world.run(Duration.ofDays(2));
            world.run(Duration.ofDays(2));
            assertThat(daysOf(world)).containsOnly(Map.entry(-20, 2L), Map.entry(-1, 3L));
            world.run(Duration.ofDays(24));
            for (int minute = 0; minute < 26 * 60; minute++) {
                world.pass(Duration.ofMinutes(1));
            }
            world.run(Duration.ofMinutes(1));
            assertThat(daysOf(world)).containsOnly(Map.entry(-1, 3L));
            assertThat(world.list(Window.ALL, Country.WORLD).ranking().views(0)).isEqualTo(5);
        }
    }

    @Test
    void overlappingVoidsAreUndoneInEitherOrderAndAPreviewSaysWhatWillGo() {
        for (int first = 0; first < 2; first++) {
            try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 100), PlainNode::new)) {
                long startMillis = world.nowMillis();
                IntStream.of(1, 2, 3).forEach(hours -> watch(world, hours, Duration.ofHours(hours)));
                world.run(Duration.ofSeconds(10));
                List<VoidSpan> spans = Stream.of(1, 2)
                        .map(hours -> VoidSpan.newBuilder()
                                .setFromMillis(startMillis - (hours + 1) * 3_600_000L)
                                .setToMillis(startMillis - hours * 3_600_000L + 1)
                                .build())
                        .toList();
                assertThat(world.ask(Query.newBuilder()
                                        .setSeries(SeriesQuestion.newBuilder()
                                                .setVideoId(CATS.toByteString())
                                                .setSplit(SeriesQuestion.Split.VOIDABLE)
                                                .setStart(spans.get(1).getFromMillis())
                                                .setEnd(spans.get(1).getToMillis()))
                                        .build())
                                .getSeries()
                                .getViewsList())
                        .containsExactly(5L);
                for (VoidSpan span : spans) {
                    world.command(Commands.on(CATS).setVoidSpan(span));
                    world.run(Duration.ofSeconds(10));
                }
                assertThat(world.ask(Query.newBuilder()
                                        .setVoids(VoidsQuestion.getDefaultInstance())
                                        .build())
                                .getVoidsList())
                        .map(VoidRecord::getViews)
                        .containsExactly(3L, 3L);
                world.command(Commands.on(CATS)
                        .setUndo(VoidId.of(CATS, spans.get(first)).number()));
                world.run(Duration.ofDays(2));
                assertThat(daysOf(world)).containsOnly(Map.entry(0, first == 0 ? 1L : 3L));
                world.command(Commands.on(CATS)
                        .setUndo(VoidId.of(CATS, spans.get(1 - first)).number()));
                world.run(Duration.ofSeconds(10));
                assertThat(daysOf(world)).containsOnly(Map.entry(0, 6L));
            }
        }
    }

    private static void watch(Simulation world, int views, Duration ago) {
        world.post(IntStream.range(0, views)
                .mapToObj(session -> new View(CATS, session, VIETNAM, world.nowMillis() - ago.toMillis()))
                .toList());
    }

    /** The views of cats, by days since the simulation's first. */
    private static Map<Integer, Long> daysOf(Simulation world) {
        long first = Simulation.START.getEpochSecond() / 86_400;
        Series series = world.ask(Query.newBuilder()
                        .setSeries(SeriesQuestion.newBuilder()
                                .setVideoId(CATS.toByteString())
                                .setSplit(SeriesQuestion.Split.DAY)
                                .setStart(first - 100)
                                .setEnd(first + 100))
                        .build())
                .getSeries();
        return IntStream.range(0, series.getKeysCount())
                .boxed()
                .collect(Collectors.toMap(i -> series.getKeys(i) - 100, series::getViews));
    }
}
