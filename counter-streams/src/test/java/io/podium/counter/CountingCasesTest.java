package io.podium.counter;

import static io.podium.core.Window.ALL;
import static io.podium.core.Window.DAY;
import static io.podium.core.Window.HOUR;
import static io.podium.core.Window.MONTH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.log.Commands;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.counter.sim.Simulation;
import io.podium.counter.sim.TopologyNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Inputs that broke other systems, through the whole topology with K = 2. */
class CountingCasesTest {
    private Simulation world = new Simulation(Simulation.rules(4, 2, 1, 1000), TopologyNode::new);
    private long sessions;

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void oldViewsDoNotLiftAVideoInTheHour() {
        watch("A", 100, ofHours(40));
        watch("A", 1);
        watch("B", 5);
        world.run(ofSeconds(5));

        assertThat(top(HOUR)).isEqualTo("B 5, A 1");
        assertThat(top(DAY)).isEqualTo("B 5, A 1");
        assertThat(top(MONTH)).isEqualTo("A 101, B 5");
        assertThat(top(ALL)).isEqualTo("A 101, B 5");
    }

    @Test
    void oneViewOnAnEmptySystemIsListedWhenItsEpochEnds() {
        watch("A", 1);
        world.run(ofSeconds(5));

        assertThat(top(HOUR)).isEqualTo("A 1");
        assertThat(world.oldestTo()).isEqualTo(Simulation.START.plusSeconds(5));
    }

    @Test
    void aPlaybackCountsOnceForAsLongAsItIsHeardOfAndIsThenForgotten() {
        for (int beat = 0; beat < 60; beat++) {
            heartbeat("A", 1, ofSeconds(10));
        }
        for (int day = 0; day < 4; day++) {
            heartbeat("A", 1, ofHours(47));
        }
        assertThat(top(ALL)).isEqualTo("A 1");

        heartbeat("A", 2, ofSeconds(5));
        heartbeat("A", 3, ofSeconds(5));
        heartbeat("B", 1, ofHours(73));
        assertThat(top(ALL)).isEqualTo("A 2, B 1");
        heartbeat("B", 1, ofSeconds(5));
        assertThat(top(ALL)).isEqualTo("A 2, B 2");
    }

    @Test
    void aPlaybackThatSpansTwoImportsCountsOnce() {
        world.importView(new View(VideoId.of("A"), 7, Country.WORLD, world.nowMillis() - 900_000, 1));
        world.importView(new View(VideoId.of("A"), 7, Country.WORLD, world.nowMillis() - 600_000, 1));
        world.importView(new View(VideoId.of("A"), 7, Country.WORLD, world.nowMillis() - 300_000, 2));
        world.run(ofSeconds(5));

        assertThat(top(ALL)).isEqualTo("A 2");
    }

    private void heartbeat(String video, long playback, Duration pause) {
        world.post(List.of(new View(VideoId.of(video), 7, Country.WORLD, world.nowMillis(), playback)));
        world.run(pause);
    }

    @Test
    void windowsSlideWithoutTraffic() {
        watch("A", 4);
        world.run(ofSeconds(5));
        world.run(ofMinutes(61));
        Instant to = world.oldestTo();
        world.run(ofSeconds(10));

        assertThat(top(HOUR)).isEmpty();
        assertThat(top(DAY)).isEqualTo("A 4");
        assertThat(world.oldestTo()).isAfter(to);
    }

    @Test
    void windowsSlideWithTrafficOnOnePartitionOnly() {
        watch("A", 4);
        for (int minute = 0; minute < 62; minute++) {
            world.post(List.of(view("B", 0, world.nowMillis())));
            world.run(ofMinutes(1));
        }

        assertThat(top(HOUR)).startsWith("B ").doesNotContain("A");
        assertThat(top(DAY)).isEqualTo("B 62, A 4");
    }

    @Test
    void runnerUpAppearsWhenLeaderExpires() {
        watch("A", 10);
        world.run(ofMinutes(30));
        watch("B", 8);
        watch("C", 7);
        world.run(ofSeconds(10));
        assertThat(top(HOUR)).isEqualTo("A 10, B 8");

        world.run(ofMinutes(32));
        assertThat(top(HOUR)).isEqualTo("B 8, C 7");
    }

    @Test
    void aHiddenVideoLeavesEveryListAndReturnsWithItsViews() {
        watch("A", 9);
        watch("B", 7);
        watch("C", 5);
        world.command(Commands.on(VideoId.of("A")).setHidden(true));
        world.run(ofSeconds(5));
        assertThat(Window.EVERY).map(this::top).containsOnly("B 7, C 5");

        world.command(Commands.on(VideoId.of("A")).setHidden(false));
        world.run(ofSeconds(5));
        assertThat(Window.EVERY).map(this::top).containsOnly("A 9, B 7");
    }

    @Test
    void aVoidLeavesNoPhantomViewsWhenItsBucketsExpire() {
        watch("A", 50, ofMinutes(10));
        watch("A", 2);
        long burst = world.nowMillis() - ofMinutes(10).toMillis();
        VoidSpan span = VoidSpan.newBuilder()
                .setFromMillis(burst)
                .setToMillis(burst + 1)
                .build();
        world.command(Commands.on(VideoId.of("A")).setVoidSpan(span));
        world.command(Commands.on(VideoId.of("A")).setVoidSpan(span));
        world.run(ofSeconds(5));
        assertThat(Window.EVERY).map(this::top).containsOnly("A 2");

        world.run(ofMinutes(55));
        assertThat(Window.EVERY).map(this::top).containsOnly("A 2");
    }

    @Test
    void viewsAtZeroFortyAndEightySecondsCountTwice() {
        long start = world.nowMillis();
        for (int seconds = 0; seconds <= 80; seconds += 40) {
            world.post(List.of(view("A", 7, start + seconds * 1000L)));
            world.run(ofSeconds(40));
        }

        assertThat(top(ALL)).isEqualTo("A 2");
    }

    @Test
    void aCopyIsDroppedForAsLongAsIngestAcceptsIt() {
        View view = view("A", 7, world.nowMillis());
        world.post(List.of(view));
        for (Duration wait : List.of(ofSeconds(298), ofMinutes(2), ofHours(23), ofHours(24), ofMinutes(52))) {
            world.run(wait);
            world.post(List.of(view));
        }
        world.run(ofSeconds(10));

        assertThat(top(ALL)).isEqualTo("A 1");
    }

    @Test
    void oneSessionCountsForEachVideo() {
        world.post(List.of(view("A", 7, world.nowMillis()), view("B", 7, world.nowMillis())));
        world.run(ofSeconds(5));

        assertThat(top(HOUR)).isEqualTo("A 1, B 1");
    }

    @Test
    void aViewDated2099ExpiresNothing() {
        watch("A", 10);
        world.post(List.of(view("A", -1, Instant.parse("2099-01-01T00:00:00Z").toEpochMilli())));
        watch("A", 10);
        world.run(ofSeconds(5));

        assertThat(top(HOUR)).isEqualTo("A 21");
        assertThat(world.metric("clamped")).isEqualTo(1);
    }

    @Test
    void aBrokerClockIn2099ExpiresNothing() {
        watch("A", 10);
        for (int partition = 0; partition < 4; partition++) {
            world.log(
                    partition,
                    ViewBatches.heartbeat(),
                    Instant.parse("2099-01-01T00:00:00Z").toEpochMilli());
        }
        world.run(ofSeconds(5));

        assertThat(top(HOUR)).isEqualTo("A 10");
        assertThat(world.oldestTo()).isBefore(Simulation.START.plus(ofMinutes(2)));
    }

    @Test
    void aStalledPartitionStopsTime() {
        watch("A", 40);
        world.run(ofSeconds(5));
        Instant to = world.oldestTo();

        watch("A", 40);
        world.pass(ofMinutes(5));
        world.settle(node -> node != 3);
        assertThat(world.list(HOUR, Country.WORLD).to()).isEqualTo(to);
        assertThat(top(HOUR)).isEqualTo("A 40");

        world.run(ofSeconds(5));
        assertThat(top(HOUR)).isEqualTo("A 80");
    }

    @Test
    void idsThatCrowdOnePartitionAreFetchedAtFullDepth() {
        world.close();
        world = new Simulation(Simulation.rules(4, 3, 1, 1000), TopologyNode::new);
        List<String> crowd = IntStream.range(0, 100)
                .mapToObj(i -> "v" + i)
                .filter(id -> world.rules().partitioner().ownerOf(VideoId.of(id)) == 0)
                .limit(4)
                .toList();
        for (int i = 0; i < crowd.size(); i++) {
            watch(crowd.get(i), 9 - i);
        }
        world.run(ofSeconds(5));

        assertThat(top(ALL)).isEqualTo(crowd.get(0) + " 9, " + crowd.get(1) + " 8, " + crowd.get(2) + " 7");
        assertThat(world.metric("lists.held")).isPositive();
    }

    @Test
    void theWorldsListNamesTheCountriesWithViews() {
        Country vietnam = Country.parse("VN").orElseThrow();
        world.post(List.of(new View(
                VideoId.of("A"), 1, vietnam, world.nowMillis() - ofHours(2).toMillis())));
        world.run(ofSeconds(5));

        assertThat(world.list(DAY, Country.WORLD).countriesWithViews()).containsExactly(vietnam);
        assertThat(world.list(HOUR, Country.WORLD).countriesWithViews()).isEmpty();
    }

    @Test
    void unreadableRecordsAreSetAsideAndStopNothing() {
        byte[] garbage = "not a record".getBytes(UTF_8);
        Page columnsDoNotFit = Page.newBuilder().addIdLengths(9).addCells(1).build();
        world.log(0, garbage, world.nowMillis());
        world.sendDelta(0, garbage);
        world.sendDelta(
                0,
                Delta.newBuilder()
                        .setCounts(Counts.newBuilder().setEpochEndMillis(1).addPages(columnsDoNotFit))
                        .build()
                        .toByteArray());
        world.sendReport(0, garbage);
        watch("A", 3);
        world.run(ofSeconds(5));

        assertThat(top(HOUR)).isEqualTo("A 3");
        assertThat(world.metric("dead.letters")).isEqualTo(4);
        assertThat(((TopologyNode) world.node(0)).deadLetters())
                .map(letter -> new String(letter.headers().lastHeader("origin").value(), UTF_8))
                .containsExactly("in.views-0@0", "in.deltas-0@0", "in.deltas-0@1", "in.partials-0@0");
    }

    private void watch(String video, int times) {
        watch(video, times, Duration.ZERO);
    }

    private void watch(String video, int times, Duration ago) {
        world.post(Stream.generate(() -> view(video, ++sessions, world.nowMillis() - ago.toMillis()))
                .limit(times)
                .toList());
    }

    private static View view(String video, long session, long viewedAtMillis) {
        return new View(VideoId.of(video), session, Country.WORLD, viewedAtMillis);
    }

    private String top(Window window) {
        return world.list(window, Country.WORLD).ranking().entries().stream()
                .map(entry -> entry.video() + " " + entry.views())
                .collect(Collectors.joining(", "));
    }
}
