package io.podium.news.api.feed;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.testing.MovableClock;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LatestTest {
    @Test
    void aSlowReadDoesNotLengthenItsValuesLife() {
        MovableClock clock = new MovableClock(Instant.parse("2027-01-05T16:00:00Z"));
        AtomicInteger reads = new AtomicInteger();
        Latest<Integer> latest = Latest.reading(
                () -> {
                    clock.advance(Latest.FRESH);
                    return reads.incrementAndGet();
                },
                Runnable::run,
                clock);

        latest.get().join();
        latest.get().join();

        assertThat(reads).hasValue(2);
    }
}
