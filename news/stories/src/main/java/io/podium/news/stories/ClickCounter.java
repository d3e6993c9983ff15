package io.podium.news.stories;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListStore;
import io.podium.counter.Counter;
import io.podium.counter.CounterSettings;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.text.Ids;
import io.podium.platform.counts.CounterLinkSettings;
import io.podium.platform.kafka.KafkaSettings;
import io.podium.platform.kafka.Namespace;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.unit.DataSize;

/** Podium's own counter in the news namespace, where a story is the video and a click the view. */
final class ClickCounter implements AutoCloseable {
    private static final int REMEMBERED_CLICKS = 2_000_000;
    private static final DataSize STORE_MEMORY = DataSize.ofMegabytes(64);

    private final ListStore lists;
    private final Counter counter;

    /** It keeps its state beside the charts', and takes their timings. One thread serves the one partition. */
    ClickCounter(
            NewsNamespace namespace,
            KafkaSettings kafka,
            CounterSettings charts,
            CounterLinkSettings link,
            ListStore lists,
            MeterRegistry meters,
            Clock clock) {
        this.lists = lists;
        CounterSettings settings = new CounterSettings(
                charts.stateDir(),
                charts.instanceId(),
                null,
                1,
                0,
                charts.sessionTimeout(),
                charts.commitInterval(),
                charts.transactionTimeout(),
                charts.epoch(),
                charts.repeatMemory(),
                REMEMBERED_CLICKS,
                STORE_MEMORY,
                0,
                false);
        counter = new Counter(Namespace.open(namespace.clicks(), kafka), settings, link, lists, meters, clock);
    }

    /**
     * The clicks of the day's 1,000 most clicked ids, and of the hour's, where a young story shows first. What Redis cannot
     * give in a moment is left out: articles must not wait for it.
     */
    Map<Long, Long> leaders() {
        Map<Long, Long> clicks = new HashMap<>();
        Stream.of(Window.HOUR, Window.DAY)
                .flatMap(window -> lists
                        .get(new ListKey(window, Country.WORLD))
                        .exceptionally(failure -> Optional.empty())
                        .completeOnTimeout(Optional.empty(), 100, MILLISECONDS)
                        .join()
                        .stream())
                .flatMap(list -> list.ranking().entries().stream())
                .forEach(entry -> Ids.parse(entry.video().toString())
                        .ifPresent(id -> clicks.merge(id, entry.views(), Math::max)));
        return clicks;
    }

    boolean isCounting() {
        return counter.isCounting();
    }

    boolean hasFailed() {
        return counter.hasFailed();
    }

    @Override
    public void close() {
        counter.close();
    }
}
