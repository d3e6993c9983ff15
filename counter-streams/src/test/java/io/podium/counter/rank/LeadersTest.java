package io.podium.counter.rank;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LeadersTest {
    @Property(tries = 100, seed = "7")
    void itsReportsAddUpToExactlyTheVideosAboveItsCeiling(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int depth) {
        Random random = new Random(seed);
        VideoNumbers numbers = new VideoNumbers();
        Leaders leaders = new Leaders(depth, numbers, new SparseCounts.Scratch(), () -> {});
        Map<Integer, Long> reported = new HashMap<>();
        Map<VideoId, Long> counts = new HashMap<>();
        for (int i = 0; i < 600; i++) {
            VideoId video = VideoId.of("v" + random.nextInt(40));
            long before = counts.getOrDefault(video, 0L);
            long after = Math.max(0, before + random.nextInt(7) - (i < 300 ? 2 : 4));
            counts.put(video, after);
            leaders.update(video, before, after);

            numbers.settle((number, listed) -> {});
            if (random.nextInt(1 + i % 100) > 0) {
                continue;
            }
            leaders.report(
                    false,
                    changes -> IntStream.range(0, changes.size())
                            .forEach(change -> reported.merge(
                                    changes.number(change),
                                    changes.count(change),
                                    (held, more) -> held + more == 0 ? null : held + more)));
            Map<VideoId, Long> heard = new HashMap<>();
            reported.forEach((number, count) -> heard.put(numbers.names().video(number), count));
            Ranking.Entry ceiling = leaders.ceiling();
            Map<VideoId, Long> above = new HashMap<>(counts);
            above.entrySet()
                    .removeIf(count -> count.getValue() == 0
                            || (ceiling != null
                                    && Ranking.BEST_FIRST.compare(
                                                    new Ranking.Entry(count.getKey(), count.getValue()), ceiling)
                                            >= 0));
            assertThat(heard).isEqualTo(above).hasSizeLessThanOrEqualTo(2 * depth);
            assertThat(leaders.isShortOf(depth)).isEqualTo(ceiling != null && above.size() < depth);
        }
    }
}
