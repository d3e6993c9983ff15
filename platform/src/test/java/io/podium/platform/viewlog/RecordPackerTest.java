package io.podium.platform.viewlog;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.platform.viewlog.RecordPacker.Packed;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordPackerTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 48})
    void appendSucceedsExactlyWhenAllItsViewsAreAcknowledged(int partitions) {
        Random random = new Random(partitions);
        Map<PendingAppend, List<View>> appends = new LinkedHashMap<>();
        IntStream.range(0, 40).forEach(i -> appends.put(new PendingAppend(0), randomViews(random)));
        RecordPacker packer = new RecordPacker(new Partitioner(partitions));

        appends.forEach((append, views) -> packer.add(views, append));
        List<Packed> records = packer.drain();

        int views = appends.values().stream().mapToInt(List::size).sum();
        assertThat(records).hasSizeLessThanOrEqualTo(partitions + views / 1000);
        assertThat(records.stream().mapToInt(record -> record.views().size()).sum())
                .isEqualTo(views);
        Collections.shuffle(records, random);
        Set<View> acknowledged = new HashSet<>();
        for (Packed record : records) {
            acknowledged.addAll(ViewBatches.decode(ViewBatches.encode(record.views(), Duration.ZERO)));
            record.appends().forEach(PendingAppend::arrived);
            assertThat(appends.keySet())
                    .allMatch(append -> append.isAnswered() == acknowledged.containsAll(appends.get(append)));
        }
        assertThat(appends.keySet()).allMatch(PendingAppend::isAnswered);
        assertThat(packer.drain()).isEmpty();
    }

    private static List<View> randomViews(Random random) {
        int size = 1 + random.nextInt(random.nextBoolean() ? 3 : 1500);
        return Stream.generate(() -> new View(
                        VideoId.of("v" + random.nextInt(50)),
                        random.nextLong(),
                        Country.WORLD,
                        0,
                        random.nextInt(500) == 0 ? 7 : View.NO_PLAYBACK))
                .limit(size)
                .toList();
    }
}
