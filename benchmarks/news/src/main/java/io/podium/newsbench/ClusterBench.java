package io.podium.newsbench;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.Ids;
import io.podium.news.stories.evaluate.GroupingScores;
import io.podium.news.stories.group.Clusterer;
import io.podium.news.stories.persist.ClustererLease;
import io.podium.news.stories.persist.DatabaseRetries;
import io.podium.news.stories.persist.DurableClusterer;
import io.podium.news.stories.persist.StoredWindow;
import io.podium.news.stories.persist.StoriesMetrics;
import io.podium.news.stories.persist.StoriesSettings;
import io.podium.testing.MovableClock;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The stories service's own thread, from the topic's records to PostgreSQL, with its hourly reviews, on a full window. */
public final class ClusterBench {
    private static final int MEASURED = 125_000;
    private static final int BATCH = 1000;
    private static final String SITE = "http://news.test/";

    private final NewsBenchSetup bench;
    private final int window;
    private final MovableClock clock = new MovableClock(Instant.now());
    private final List<Source> sources = IntStream.range(0, NewsBenchSetup.SOURCES)
            .mapToObj(i -> NewsBenchSetup.source(i, "http://s" + i + ".test/"))
            .toList();
    private final SplittableRandom random = new SplittableRandom(2);
    private final MadeUpArticles reports;
    private long count;

    private ClusterBench(NewsBenchSetup bench, int window) {
        this.bench = bench;
        this.window = window;
        // Three hours' worth.
        this.reports = new MadeUpArticles(window / 16);
    }

    public static void main(String[] windows) {
        NewsBenchSetup.print(
                "target", "200 articles/s with 2 million in the window, at most twice the cost with 200,000");
        List<Double> costs = new ArrayList<>();
        for (String window : windows) {
            try (NewsBenchSetup bench = new NewsBenchSetup()) {
                costs.add(new ClusterBench(bench, Integer.parseInt(window)).run());
            }
        }
        NewsBenchSetup.print("ratio", "%.2f times the cost", costs.get(costs.size() - 1) / costs.get(0));
    }

    private double run() {
        new SourceTable(bench.database, clock).put(sources, true);
        storeWindow();
        long emptyBytes = heapBytes();
        long began = System.nanoTime();
        DurableClusterer clusterer = new DurableClusterer(
                new StoredWindow(
                        bench.database,
                        2 * window,
                        new DatabaseRetries(() -> false),
                        new StoriesMetrics(new SimpleMeterRegistry(), clock)),
                ClustererLease.claim(bench.database, clock, true).orElseThrow(),
                new StoriesSettings(2 * window, Duration.ofDays(365)),
                clock);
        NewsBenchSetup.print("start", "%,d articles read back in %.0f s", window, (System.nanoTime() - began) / 1e9);
        // This takes in the review that follows a start.
        feed(clusterer, new HashMap<>());

        Map<Long, Long> events = new HashMap<>();
        long nanos = 0;
        while (events.size() < MEASURED) {
            nanos += feed(clusterer, events);
        }
        NewsBenchSetup.print(
                "window",
                "%,d articles: %,.0f articles/s, %.0f µs each, %,d bytes of heap each",
                window,
                MEASURED * 1e9 / nanos,
                nanos / 1e3 / MEASURED,
                (heapBytesWith(clusterer) - emptyBytes) / window);
        List<Map.Entry<Long, Long>> placed =
                List.copyOf(bench.database.articles().storiesOf(events.keySet()).entrySet());
        GroupingScores scores = GroupingScores.of(
                placed.stream()
                        .mapToInt(article -> Long.hashCode(article.getValue()))
                        .toArray(),
                placed.stream()
                        .map(article -> String.valueOf(events.get(article.getKey())))
                        .toList());
        NewsBenchSetup.print("events", "B-cubed precision %.3f, recall %.3f", scores.precision(), scores.recall());
        return nanos / 1e9 / MEASURED;
    }

    /** The first 48 hours go straight to the database, each event a story. */
    private void storeWindow() {
        while (count < window) {
            Map<Long, Long> events = new HashMap<>();
            List<Object[]> rows = batch(events).stream()
                    .map(article -> new Object[] {
                        article.getId(),
                        events.get(article.getId()),
                        article.getSource(),
                        article.getUrl(),
                        article.getTitle(),
                        article.getSummary(),
                        article.getPublishedMillis(),
                        article.getSeenMillis()
                    })
                    .toList();
            bench.database.transaction(() -> {
                bench.database.batch("INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, '', ?, ?)", rows, Arrays::asList);
                bench.database.stories().refresh(Set.copyOf(events.values()));
            });
        }
        bench.database.sql("VACUUM ANALYZE").update();
    }

    /** Notes each article's event, as the id of that event's first article. */
    private List<NewsProto.Article> batch(Map<Long, Long> events) {
        List<NewsProto.Article> articles = new ArrayList<>();
        clock.advance(Clusterer.WINDOW.multipliedBy(BATCH).dividedBy(window));
        while (articles.size() < BATCH) {
            MadeUpArticles.MadeUpArticle report = reports.next();
            String url = SITE + count++;
            events.put(Ids.of(url), Ids.of(SITE + report.event()));
            articles.add(NewsProto.Article.newBuilder()
                    .setId(Ids.of(url))
                    .setSource(sources.get(random.nextInt(sources.size())).id())
                    .setUrl(url)
                    .setTitle(report.title())
                    .setSummary(report.lead())
                    .setPublishedMillis(clock.millis())
                    .setSeenMillis(clock.millis())
                    .build());
        }
        return articles;
    }

    /** Gives the keeper a batch, and returns the nanoseconds until nothing more is due. */
    private long feed(DurableClusterer clusterer, Map<Long, Long> events) {
        List<byte[]> records =
                batch(events).stream().map(NewsProto.Article::toByteArray).toList();
        long began = System.nanoTime();
        clusterer.take(records);
        boolean busy = true;
        while (busy) {
            busy = clusterer.tend(Map::of);
        }
        return System.nanoTime() - began;
    }

    private static long heapBytesWith(DurableClusterer clusterer) {
        try {
            return heapBytes();
        } finally {
            Reference.reachabilityFence(clusterer);
        }
    }

    private static long heapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
