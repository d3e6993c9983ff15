package io.podium.cli.launch;

import io.podium.api.ApiConfiguration;
import io.podium.counter.CounterConfiguration;
import io.podium.ingest.IngestConfiguration;
import io.podium.news.api.FeedApiConfiguration;
import io.podium.news.crawler.CrawlerConfiguration;
import io.podium.news.stories.StoriesConfiguration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts that a process can be made of. */
public enum Service {
    INGEST(IngestConfiguration.class, "ingest", null),
    COUNTER(CounterConfiguration.class, "counter", "counterAlive"),
    API(ApiConfiguration.class, "lists", null),
    NEWS_CRAWLER(CrawlerConfiguration.class, null, "crawlerAlive"),
    NEWS_STORIES(StoriesConfiguration.class, "stories,storiesWindow", "storiesAlive"),
    NEWS_API(FeedApiConfiguration.class, "feeds", null);

    public static final List<Service> CHARTS = List.of(INGEST, COUNTER, API);
    public static final List<Service> NEWS = List.of(NEWS_CRAWLER, NEWS_STORIES, NEWS_API);

    final Class<?> configuration;
    final @Nullable String readinessIndicator;
    /** A restart cures neither a long restore nor an outage of another server, so this looks at none of them. */
    final @Nullable String livenessIndicator;

    Service(Class<?> configuration, @Nullable String readinessIndicator, @Nullable String livenessIndicator) {
        this.configuration = configuration;
        this.readinessIndicator = readinessIndicator;
        this.livenessIndicator = livenessIndicator;
    }

    /** Whether it writes or reads lists that another process reads or writes. */
    public boolean sharesLists() {
        return this != INGEST && this != NEWS_CRAWLER;
    }
}
