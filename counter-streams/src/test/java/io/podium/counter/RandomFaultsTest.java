package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.VideoId;
import io.podium.counter.sim.PlainNode;
import io.podium.counter.sim.RandomHistory;
import io.podium.counter.sim.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every fault of the simulation in one history: restarts between any two slices, cut logs, forgotten offsets and clocks
 * that run ahead, among every admin command and the readers of filtered lists. {@code scripts/faults --simulate} plays new seeds.
 */
class RandomFaultsTest {
    /** Add each seed that has found a fault. */
    private static final long[] KEPT_SEEDS = {1, 456, 739};

    private static final List<Duration> CLOCK_ERRORS =
            List.of(Duration.ofMinutes(10), Duration.ofHours(2), Duration.ofDays(3), Duration.ofDays(40));
    private static final AtomicLong LISTS_CHECKED = new AtomicLong();

    static LongStream seeds() {
        Long first = Long.getLong("podium.simulate.seed");
        return first == null
                ? LongStream.of(KEPT_SEEDS)
                : LongStream.range(first, first + Long.getLong("podium.simulate.count", 1));
    }

    @AfterAll
    static void report() {
        System.out.printf("%,d lists were compared with the recount.%n", LISTS_CHECKED.get());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyListEqualsARecountAndCatchesUp(long seed) {
        // Neighbouring seeds begin alike in java.util.Random.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        try (Simulation world = new Simulation(ExactListsTest.smallHeaps(random), PlainNode::new)) {
            play(world, random);
            LISTS_CHECKED.addAndGet(world.listsChecked());
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
        }
    }

    private static void play(Simulation world, Random random) {
        FilteredListsTest.Visitors visitors = new FilteredListsTest.Visitors(world, random);
        RandomHistory history = new RandomHistory(world, random, () -> {
            if (random.nextInt(8) == 0) {
                visitors.visit();
            }
            strike(world, random);
            strike(world, random);
        });
        for (int stretch = 0; stretch < 2; stretch++) {
            history.play(Duration.ofHours(1 + random.nextInt(random.nextInt(12) == 0 ? 800 : 50)));
            if (random.nextBoolean()) {
                visitors.editing = false;
                history.runAhead(CLOCK_ERRORS.get(random.nextInt(CLOCK_ERRORS.size())));
                world.run(Duration.ofMinutes(4));
                visitors.editing = true;
            }
        }
        world.run(Duration.ofMinutes(1));
        Instant end = Instant.ofEpochMilli(world.nowMillis());
        visitors.assertEveryListCatchesUp();

        assertThat(world.oldestTo()).isAfter(end);
        assertThat(world.listsChecked()).isPositive();
        assertThat(world.metric("views", "outcome", "counted") + world.metric("imported.views", "outcome", "counted"))
                .isEqualTo(world.recount().counted());
    }

    private static void strike(Simulation world, Random random) {
        PlainNode victim = (PlainNode) world.node(random.nextInt(world.nodes()));
        if (random.nextInt(20) == 0) {
            victim.restart();
        }
        if (random.nextInt(60) == 0) {
            victim.cutLogs(random.nextInt(30), random.nextInt(30));
        }
        if (random.nextInt(400) == 0) {
            victim.readAgain();
        }
        // This holds the owner's memory against its stores.
        VideoId video = RandomHistory.id(random.nextInt(RandomHistory.VIDEOS));
        ((PlainNode) world.node(world.rules().partitioner().ownerOf(video))).totalsOf(video);
    }
}
