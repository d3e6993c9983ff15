package io.podium.news.api.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.news.api.share.MemorySharedStore;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.testing.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReadFiltersTest {
    private static Card story(long id) {
        return Card.newBuilder().setId(id).build();
    }

    @Test
    void missNoReadStoryWithholdFewOthersAndForgetAfterFourWeeks() {
        MovableClock clock = new MovableClock(Instant.EPOCH);
        ReadFilters filters = new ReadFilters(new MemorySharedStore(), clock);
        Random random = new Random(8);
        List<Long> read = random.longs(500).boxed().toList();

        filters.add("reader", read);
        clock.advance(Duration.ofDays(27));

        assertThat(read.stream().map(ReadFiltersTest::story)).allMatch(filters.of("reader"));
        assertThat(random.longs(200_000)
                        .mapToObj(ReadFiltersTest::story)
                        .filter(filters.of("reader"))
                        .count())
                .isLessThan(10);
        clock.advance(Duration.ofDays(1));
        assertThat(read.stream().map(ReadFiltersTest::story)).noneMatch(filters.of("reader"));
    }
}
