package io.podium.counter.totals;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecentChangesTest {

    private static final long INSTANT = 1000;

    /** One in each shard, in their order. */
    private static final List<VideoId> VIDEOS = IntStream.range(0, 2000)
            .mapToObj(i -> VideoId.of("v" + i))
            .collect(Collectors.toMap(video -> Shards.of(video.hash()), video -> video, (first, later) -> first))
            .values()
            .stream()
            .sorted(Comparator.comparingInt(video -> Shards.of(video.hash())))
            .toList();

    private final RecentChanges recent = new RecentChanges();
    private final Tally step = new Tally();

    @BeforeEach
    void prepareAStepOfFiveViewsEach() {
        recent.past();
        recent.reached(Window.ALL, INSTANT);
        VIDEOS.forEach(video -> step.add(step.indexOf(video), Changes.key(Changes.bit(Window.ALL), 0), 5));
    }

    @Test
    void aReadInTheMiddleOfAStepSubtractsItOnlyWhereItHasBeen() {
        List<VideoId> channel = List.of(VIDEOS.get(3), VIDEOS.get(40));
        BitSet world = new BitSet();
        world.set(Country.WORLD.number());

        recent.counting(step, VIDEOS.get(10));
        RecentChanges.Past past = recent.past();
        recent.counting(step, VIDEOS.get(39));

        assertThat(past.holdsUntil(recent.past(), channel)).isTrue();
        Map<Long, long[]> earlier = past.rewind(7, channel, new long[] {105, 200}, world, Window.ALL);
        assertThat(earlier).containsOnlyKeys(INSTANT);
        assertThat(earlier.get(INSTANT)).containsExactly(100, 200);
    }

    @Test
    void aReadDoesNotHoldForAVideoThatTheStepMayHaveChangedMeanwhile() {
        RecentChanges.Past atRest = recent.past();
        recent.counting(step, VIDEOS.get(10));
        RecentChanges.Past past = recent.past();
        recent.counting(step, VIDEOS.get(12));

        assertThat(VIDEOS)
                .filteredOn(video -> !past.holdsUntil(recent.past(), List.of(video)))
                .isEqualTo(VIDEOS.subList(10, 13));
        assertThat(atRest.holdsUntil(past, List.of(VIDEOS.get(0)))).isFalse();
        recent.counted(step);
        assertThat(past.holdsUntil(recent.past(), List.of(VIDEOS.get(40)))).isFalse();
    }
}
