package io.podium.newsbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.podium.load.send.RequestSeries;
import io.podium.load.send.Sender;
import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.ReaderTokens;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.Ids;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Topic feeds and uncached personal feeds in an open loop, while clicks move the ranks. No CDN stands in between. */
public final class FeedBench {
    private static final int READERS = 100_000;
    private static final int STORIES = 50_000;
    private static final int TOPIC_RATE = 5000;
    private static final int PERSONAL_RATE = 300;
    private static final int CLICK_RATE = 50;

    /** Numbered requests at a steady rate. An answer is judged by its status and its last bytes. */
    private record Series(URI target, int rate, long count, IntFunction<String> text, Predicate<String> isRight)
            implements RequestSeries {
        @Override
        public long dueNanos(long request) {
            return request * 1_000_000_000L / rate;
        }

        @Override
        public ByteBuf write(long request, ByteBufAllocator allocator) {
            return allocator.ioBuffer().writeBytes(text.apply((int) request).getBytes(UTF_8));
        }

        @Override
        public boolean take(long request, int status, ByteBuf body) {
            int tail = Math.min(body.readableBytes(), 60);
            return status < 400 && isRight.test(body.toString(body.writerIndex() - tail, tail, UTF_8));
        }
    }

    private final NewsBenchSetup bench;
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final SplittableRandom random = new SplittableRandom(4);
    private final List<Source> sources = IntStream.range(0, NewsBenchSetup.SOURCES)
            .mapToObj(i -> NewsBenchSetup.source(i, "http://s" + i + ".test/"))
            .toList();
    private final List<String> tokens = IntStream.range(0, READERS)
            .mapToObj(i -> ReaderTokens.issue(
                    AuthSettings.ofSecret("", NewsBenchSetup.SECRET),
                    "reader-" + i,
                    Instant.now().plus(Duration.ofDays(1))))
            .toList();
    private int nextReader;

    private FeedBench(NewsBenchSetup bench) {
        this.bench = bench;
    }

    public static void main(String[] none) throws IOException {
        NewsBenchSetup.print(
                "target",
                "5,000 topic feeds/s and 300 uncached personal feeds/s, each with p95 under 200 ms; ranking under 50 ms");
        try (NewsBenchSetup bench = new NewsBenchSetup()) {
            FeedBench feeds = new FeedBench(bench);
            try {
                feeds.storeStories();
                bench.startPodium("");
                feeds.enrolReaders();
                feeds.measure("topics", true, false);
                feeds.measure("personal", false, true);
                feeds.measure("together", true, true);
            } finally {
                feeds.loops.shutdownGracefully().awaitUninterruptibly();
            }
        }
    }

    private static long storyId(int story) {
        return Ids.of(story + "-0");
    }

    /** Spread over a day, with two articles on average. No source falls due, so the crawler rests. */
    private void storeStories() {
        new SourceTable(bench.database, Clock.offset(Clock.systemUTC(), Duration.ofDays(1))).put(sources, true);
        MadeUpArticles reports = new MadeUpArticles(1);
        List<Object[]> rows = new ArrayList<>();
        for (int story = 0; story < STORIES; story++) {
            long millis = System.currentTimeMillis() - story * 86_400_000L / STORIES;
            for (int article = 0; article == 0 || random.nextBoolean(); article++) {
                MadeUpArticles.MadeUpArticle report = reports.next();
                String name = story + "-" + article;
                rows.add(new Object[] {
                    Ids.of(name),
                    storyId(story),
                    sources.get(random.nextInt(sources.size())).id(),
                    "https://news.test/" + name,
                    report.title(),
                    report.lead(),
                    "https://news.test/" + name + ".jpg",
                    millis,
                    millis,
                    article == 0
                });
            }
        }
        bench.database.transaction(() -> {
            // Pinned, since a review would merge the stories that these texts make alike.
            bench.database.batch(
                    "INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, TRUE)", rows, Arrays::asList);
            bench.database
                    .stories()
                    .refresh(IntStream.range(0, STORIES)
                            .mapToObj(FeedBench::storyId)
                            .toList());
        });
    }

    /** Each follows three topics and five sources, and has read 20 stories. */
    private void enrolReaders() {
        enrol(reader -> request(
                "PUT /v1/me/follows",
                reader,
                Map.of(
                        "topics",
                                random.ints(3, 0, NewsBenchSetup.TOPICS)
                                        .mapToObj(topic -> "topic-" + topic)
                                        .toList(),
                        "sources",
                                random.ints(5, 0, NewsBenchSetup.SOURCES)
                                        .mapToObj(source ->
                                                Ids.format(sources.get(source).id()))
                                        .toList())));
        enrol(reader -> request(
                "POST /v1/events",
                reader,
                Stream.generate(() -> Map.of("type", "view", "sessionId", "s", "storyId", popularStory()))
                        .limit(20)
                        .toList()));
        bench.database.sql("VACUUM ANALYZE").update();
        NewsBenchSetup.print(
                "stored",
                "%,d readers and %,d stories",
                bench.database
                        .sql("SELECT COUNT(*) FROM readers")
                        .query(Long.class)
                        .single(),
                bench.database
                        .sql("SELECT COUNT(*) FROM stories")
                        .query(Long.class)
                        .single());
    }

    private void enrol(IntFunction<String> text) {
        long now = System.nanoTime();
        Sender.start(
                        loops.next(),
                        new Series(URI.create(bench.url()), READERS, READERS, text, tail -> true),
                        16,
                        new Sender.Schedule(now, now, now + Duration.ofHours(1).toNanos()))
                .result()
                .join();
    }

    private String popularStory() {
        return Ids.format(storyId(MadeUpArticles.zipf(random, 10, STORIES)));
    }

    private String request(String line, int reader, @Nullable Object document) {
        String body = document == null ? "" : JsonMapper.shared().writeValueAsString(document);
        return line + " HTTP/1.1\r\nHost: podium\r\nUser-Agent: Mozilla/5.0\r\n"
                + (reader < 0 ? "" : "Authorization: Bearer " + tokens.get(reader % READERS) + "\r\n")
                + "Content-Length: " + body.length() + "\r\n\r\n" + body;
    }

    /** Starts the series, and gives up on those that are still behind half a minute after their time. */
    private Map<String, Sender> send(boolean topics, boolean personal, Duration duration) {
        long seconds = duration.toSeconds();
        long now = System.nanoTime();
        Sender.Schedule schedule =
                new Sender.Schedule(now, now, now + duration.plusSeconds(30).toNanos());
        URI target = URI.create(bench.url());
        Map<String, Series> series = new LinkedHashMap<>();
        series.put(
                "clicks",
                new Series(
                        target,
                        CLICK_RATE,
                        CLICK_RATE * seconds,
                        i -> request("GET /r/" + popularStory() + "?s=" + random.nextLong(), -1, null),
                        tail -> true));
        if (topics) {
            series.put(
                    "topic feeds",
                    new Series(
                            target,
                            TOPIC_RATE,
                            TOPIC_RATE * seconds,
                            i -> request("GET /v1/feed?topic=topic-" + i % NewsBenchSetup.TOPICS, -1, null),
                            tail -> tail.contains("\"nextCursor\":\"")));
        }
        if (personal) {
            // A reader comes again only after 100,000 others, by when their cached feed has expired.
            series.put(
                    "personal feeds",
                    new Series(
                            target,
                            PERSONAL_RATE,
                            PERSONAL_RATE * seconds,
                            i -> request(
                                    "GET /v1/feed/for-you?country="
                                            + NewsBenchSetup.COUNTRIES.get(i % NewsBenchSetup.COUNTRIES.size()),
                                    nextReader++,
                                    null),
                            tail -> tail.contains("\"nextCursor\":\"")));
        }
        Map<String, Sender> senders = new LinkedHashMap<>();
        series.forEach((name, requests) -> senders.put(name, Sender.start(loops.next(), requests, 256, schedule)));

        return senders;
    }

    /** The warm-up is the same load, and its backlog has cleared before the measurement begins. */
    private void measure(String label, boolean topics, boolean personal) {
        Duration duration = NewsBenchSetup.time("duration", "1m");
        send(topics, personal, NewsBenchSetup.time("warm-up", "1m"))
                .values()
                .forEach(sender -> sender.result().join());
        List<String> meters = List.of(
                "process_cpu_time_ns_total",
                "podium_news_list_rebuilds_total",
                "podium_news_ranking_seconds_count",
                "podium_news_ranking_seconds_sum",
                "podium_news_ranking_seconds_bucket{le=\"0.05\"",
                "podium_news_personal_feeds_total{outcome=\"fallback\"");
        List<Double> before = meters.stream().map(bench::metric).toList();
        send(topics, personal, duration).forEach((name, sender) -> {
            Sender.SendResult result = sender.result().join();
            Histogram micros = result.latencyMicros();
            NewsBenchSetup.print(
                    label,
                    "%s: %,d/s, p50 %.1f ms, p95 %.1f ms, p99 %.1f ms, %d retries",
                    name,
                    result.sent() / duration.toSeconds(),
                    micros.getValueAtPercentile(50) / 1e3,
                    micros.getValueAtPercentile(95) / 1e3,
                    micros.getValueAtPercentile(99) / 1e3,
                    result.retries());
        });
        double[] rise = IntStream.range(0, meters.size())
                .mapToDouble(i -> bench.metric(meters.get(i)) - before.get(i))
                .toArray();
        NewsBenchSetup.print(
                label,
                "server: %.2f cores, %.1f lists rebuilt a second",
                rise[0] / duration.toNanos(),
                rise[1] / duration.toSeconds());
        if (personal) {
            NewsBenchSetup.print(
                    label,
                    "ranking: %,.0f times, %.1f ms on average, %.2f%% within 50 ms; %.0f fallbacks",
                    rise[2],
                    1000 * rise[3] / rise[2],
                    100 * rise[4] / rise[2],
                    rise[5]);
        }
    }
}
