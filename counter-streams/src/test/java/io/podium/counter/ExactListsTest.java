package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.counter.model.Rules;
import io.podium.counter.sim.PlainNode;
import io.podium.counter.sim.RandomHistory;
import io.podium.counter.sim.Simulation;
import io.podium.counter.sim.TopologyNode;
import io.podium.counter.totals.PackedCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The simulation compares each list with a recount as it is published. A failure prints its seed. */
class ExactListsTest {
    private static final Duration WEEKS = Duration.ofDays(45);

    @Property(tries = 3, seed = "20270105", shrinking = ShrinkingMode.OFF)
    void everyListOfTheTopologyEqualsARecount(@ForAll long seed) {
        Random random = new Random(seed);
        try (Simulation world = new Simulation(smallHeaps(random), TopologyNode::new)) {
            new RandomHistory(world, random, () -> {}).play(WEEKS);
            assertCatchesUp(world);
        }
    }

    @Property(tries = 14, seed = "20270106", shrinking = ShrinkingMode.OFF)
    void restartsBetweenAnyTwoSlicesAndCutLogsChangeNothing(@ForAll long seed) {
        Random random = new Random(seed);
        try (Simulation world = new Simulation(smallHeaps(random), PlainNode::new)) {
            Runnable restartSometimes = () -> {
                if (random.nextInt(12) == 0) {
                    ((PlainNode) world.node(random.nextInt(world.nodes()))).restart();
                }
                VideoId asked = RandomHistory.id(random.nextInt(RandomHistory.VIDEOS));
                owner(world, asked).totalsOf(asked);
                if (random.nextInt(60) == 0) {
                    ((PlainNode) world.node(random.nextInt(world.nodes())))
                            .cutLogs(random.nextInt(30), random.nextInt(30));
                }
                if (random.nextInt(400) == 0) {
                    ((PlainNode) world.node(random.nextInt(world.nodes()))).readAgain();
                }
            };
            new RandomHistory(world, random, restartSometimes).play(WEEKS);
            assertCatchesUp(world);

            assertEveryVideosCount(world);

            world.listKnownVideosOnly(true);
            restartAll(world);
            assertCatchesUp(world);
            world.listKnownVideosOnly(false);
            restartAll(world);
            assertCatchesUp(world);

            world.run(Duration.ofDays(32));
            // After a gap in the log, nothing is deleted for a day.
            world.run(Duration.ofDays(2));
            world.run(Duration.ofMinutes(1));
            for (int node = 0; node < world.nodes(); node++) {
                assertThat(((PlainNode) world.node(node)).buckets.size())
                        .as("pages left, besides the mark")
                        .isEqualTo(node < world.rules().partitioner().partitions() ? 1 : 0);
            }
        }
    }

    @Property(tries = 8, seed = "20270107", shrinking = ShrinkingMode.OFF)
    void runsWithTheClockAheadLoseNothingAndLeaveEveryWindowWhole(@ForAll long seed) {
        Random random = new Random(seed);
        try (Simulation world = new Simulation(smallHeaps(random), PlainNode::new)) {
            Runnable restartSometimes = () -> {
                if (random.nextInt(12) == 0) {
                    ((PlainNode) world.node(random.nextInt(world.nodes()))).restart();
                }
            };
            RandomHistory history = new RandomHistory(world, random, restartSometimes);
            for (int days : List.of(0, 31, 2, 1)) {
                history.play(Duration.ofDays(days));
                history.runAhead(
                        Duration.ofMinutes(List.of(10, 120, 3 * 1440, 40 * 1440).get(random.nextInt(4))));
                world.run(Duration.ofMinutes(4));
                world.run(Duration.ofMinutes(1));
                world.run(Duration.ofSeconds(10));
                assertThat(world.oldestTo().toEpochMilli()).isBetween(world.nowMillis() - 60_000, world.nowMillis());
            }
            ((PlainNode) world.node(0)).readAgain();
            history.play(Duration.ofDays(4));
            assertCatchesUp(world);
        }
    }

    @Example
    void aShorterEpochLeavesNoListWithoutTheViewsOfTheLastLongOne() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 100), PlainNode::new)) {
            world.run(Duration.ofSeconds(5));
            world.run(Duration.ofSeconds(4));
            world.post(List.of(new View(VideoId.of("a"), 1, Country.WORLD, world.nowMillis())));
            world.tick(node -> true);
            world.setEpoch(Duration.ofSeconds(1));
            restartAll(world);
            for (int second = 0; second < 8; second++) {
                world.run(Duration.ofMillis(700));
            }

            assertThat(world.list(Window.ALL, Country.WORLD).ranking().size()).isOne();
            assertThat(world.oldestTo()).isAfter(Instant.ofEpochMilli(world.nowMillis() - 2500));
        }
    }

    private static void assertEveryVideosCount(Simulation world) {
        Map<VideoId, Long> expected = world.recount().counts(Country.WORLD, null, world.oldestTo());
        expected.forEach((video, views) -> assertThat(
                        new PackedCounts(owner(world, video).totalsOf(video).getCounts()).rows())
                .filteredOn(row -> row.country() == Country.WORLD.number())
                .map(row -> row.in(Window.ALL))
                .containsExactly(views));
    }

    private static PlainNode owner(Simulation world, VideoId video) {
        return (PlainNode) world.node(world.rules().partitioner().ownerOf(video));
    }

    static void restartAll(Simulation world) {
        for (int node = 0; node < world.nodes(); node++) {
            ((PlainNode) world.node(node)).restart();
        }
    }

    static Rules smallHeaps(Random random) {
        int k = 3 + random.nextInt(4);
        return Simulation.rules(
                2 + random.nextInt(4),
                k,
                1 + random.nextInt(k),
                8 + random.nextInt(30),
                random.nextBoolean() ? 20 : 1_000_000,
                random.nextBoolean() ? 1500 : 1 << 30);
    }

    private static void assertCatchesUp(Simulation world) {
        world.run(Duration.ofMinutes(1));
        world.run(Duration.ofMinutes(1));
        Instant caughtUp = Instant.ofEpochMilli(world.nowMillis());
        world.run(Duration.ofSeconds(10));

        assertThat(world.oldestTo()).isAfter(caughtUp);
        assertThat(world.listsChecked()).isGreaterThan(200);
        assertThat(world.metric("refills")).isGreaterThan(10);
        assertThat(world.metric("views", "outcome", "counted") + world.metric("imported.views", "outcome", "counted"))
                .isEqualTo(world.recount().counted());
        assertThat(world.metric("views", "outcome", "repeat") + world.metric("imported.views", "outcome", "repeat"))
                .isEqualTo(world.recount().repeats())
                .isPositive();
    }
}
