package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.counter.sim.Simulation;
import io.podium.counter.sim.TopologyNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The counter's side of reconciliation. Each test starts from five views of one video in one minute. */
class CorrectionsTest {
    private static final VideoId VIDEO = VideoId.of("cats");
    private static final long MINUTE = Simulation.START.toEpochMilli();

    private final Simulation world = new Simulation(Simulation.rules(2, 10, 10, 100), TopologyNode::new);

    @BeforeEach
    void watch() {
        world.post(LongStream.range(0, 5)
                .mapToObj(session -> new View(VIDEO, session, Country.WORLD, MINUTE))
                .toList());
        world.run(Duration.ofMinutes(1));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aCorrectionSentTwiceAppliesOnceAndExpiresWithItsMinute() {
        correct(0, -2, world.nowMillis());
        correct(0, -2, world.nowMillis());
        assertThat(viewsByWindow()).containsExactly(3L, 3L, 3L, 3L, 3L);

        world.run(Duration.ofDays(2));
        correct(1, 4, world.nowMillis());
        assertThat(viewsByWindow()).containsExactly(0L, 0L, 7L, 7L, 7L);

        world.run(Duration.ofDays(30));
        assertThat(viewsByWindow()).containsExactly(0L, 0L, 0L, 0L, 7L);
    }

    @Test
    void aRemovalPastTheLastBucketLeavesTheBaseline() {
        world.command(Commands.on(VIDEO).setBaseline(Baseline.newBuilder().setViews(100)));
        world.run(Duration.ofDays(31));

        correct(0, -50, world.nowMillis());

        assertThat(viewsByWindow()).containsExactly(0L, 0L, 0L, 0L, 100L);
    }

    @Test
    void aCorrectionWorkedOutBeforeAVoidBringsNothingBack() {
        long recountedAt = world.nowMillis();
        world.command(Commands.on(VIDEO)
                .setVoidSpan(VoidSpan.newBuilder().setFromMillis(MINUTE).setToMillis(MINUTE + 1)));

        correct(0, 3, recountedAt);

        assertThat(viewsByWindow()).containsExactly(0L, 0L, 0L, 0L, 0L);
    }

    @Test
    void midnightsListsAreKeptOnceEvenWhenTheCounterCatchesUpPastThem() {
        world.run(Duration.ofHours(15));
        world.run(Duration.ofMinutes(1));

        List<TopKList> kept = ((TopologyNode) world.node(Window.DAY.number())).servedLists();

        assertThat(kept)
                .hasSameSizeAs(Country.all())
                .allMatch(list -> list.to().equals(Simulation.START.plus(Duration.ofHours(12))));
        assertThat(kept.get(0).ranking().entries()).containsExactly(new Ranking.Entry(VIDEO, 5));
    }

    private void correct(int sequence, long views, long asOfMillis) {
        world.command(Commands.on(VIDEO)
                .setCorrection(Correction.newBuilder()
                        .setSequence(sequence)
                        .setAsOfMillis(asOfMillis)
                        .addCells(Correction.Cell.newBuilder()
                                .setMinuteMillis(MINUTE)
                                .setViews(views))));
        world.run(Duration.ofMinutes(1));
    }

    private List<Long> viewsByWindow() {
        world.run(Duration.ofMinutes(1));
        return Window.EVERY.stream()
                .map(window -> world.list(window, Country.WORLD).ranking())
                .map(ranking -> ranking.size() == 0 ? 0 : ranking.views(0))
                .toList();
    }
}
