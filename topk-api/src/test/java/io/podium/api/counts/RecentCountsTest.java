package io.podium.api.counts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.api.SampleLists;
import io.podium.api.ScriptedCounter;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.count.VideoCount;
import io.podium.platform.web.Problem;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecentCountsTest {
    private final ScriptedCounter counter = new ScriptedCounter();

    private RecentCounts cachingFor(Duration refresh) {
        return new RecentCounts(counter, refresh, 10_000, new SimpleMeterRegistry());
    }

    private static List<VideoId> videos(String... ids) {
        return Stream.of(ids).map(VideoId::of).toList();
    }

    private static CompletableFuture<List<VideoCount>> ask(RecentCounts counts, String... ids) {
        return counts.get(videos(ids), Country.WORLD);
    }

    @Test
    void readersOfOneVideoShareOneQuestion() {
        RecentCounts counts = cachingFor(Duration.ofHours(1));
        counter.gate = new CompletableFuture<>();
        var readers = List.of(ask(counts, "a"), ask(counts, "a"), ask(counts, "b", "a"));
        counter.gate.complete(null);

        assertThat(readers).extracting(reader -> reader.join().size()).containsExactly(1, 1, 2);
        assertThat(ask(counts, "a", "b").join()).hasSize(2);
        assertThat(counter.questions).containsExactly(videos("a"), videos("b"));
    }

    @Test
    void laggingStandbyDoesNotTakeACountBack() {
        RecentCounts counts = cachingFor(Duration.ZERO);
        ask(counts, "a").join();
        counter.to = SampleLists.TO.minusSeconds(5);

        assertThat(ask(counts, "a").join().get(0).to()).isEqualTo(SampleLists.TO);
        assertThat(counter.questions).hasSize(2);
    }

    @Test
    void frozenCounterDoesNotHoldUpAKnownCount() {
        RecentCounts counts = cachingFor(Duration.ZERO);
        List<VideoCount> known = ask(counts, "a").join();
        counter.gate = new CompletableFuture<>();

        assertThat(ask(counts, "a")).succeedsWithin(Duration.ofSeconds(60)).isEqualTo(known);
    }

    @Test
    void questionsPastTheLimitAreRefusedAtOnce() {
        RecentCounts counts = cachingFor(Duration.ofHours(1));
        counter.gate = new CompletableFuture<>();
        var waiting = IntStream.range(0, RecentCounts.MAX_QUESTIONS_IN_FLIGHT)
                .mapToObj(i -> ask(counts, "v" + i))
                .toList();

        assertThatThrownBy(() -> ask(counts, "more").getNow(null)).hasCauseInstanceOf(Problem.class);
        counter.gate.complete(null);
        assertThat(waiting).allMatch(reader -> reader.join().size() == 1);
        assertThat(ask(counts, "more").join()).hasSize(1);
    }
}
