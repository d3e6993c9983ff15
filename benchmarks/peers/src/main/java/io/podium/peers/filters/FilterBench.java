package io.podium.peers.filters;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.load.send.RequestSeries;
import io.podium.load.send.Sender;
import io.podium.load.send.ViewPosts;
import io.podium.load.watch.ProcessUsage;
import io.podium.load.watch.ReadApi;
import io.podium.load.watch.ServedList;
import io.podium.load.workload.Audience;
import io.podium.load.workload.ViewSeries;
import io.podium.load.workload.Workload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Measures filtered lists on a running Podium, under steady traffic: first with none being read, then the first reads of new
 * ones, then with many in use, and then while videos change their category. At the end it checks some against a recount.
 *
 * <p>Its arguments are the {@code podium} command, the server's URL and process, the work folder that holds its {@code data},
 * the videos, the views a second, the warm-up, the length of a measurement, and {@code all} or {@code first-reads}.
 */
public final class FilterBench {
    private static final int LISTS = 2000;
    private static final int LISTS_AT_ONCE = 500;
    /** More often than a CDN would. */
    private static final int SECONDS_BETWEEN_READS = 10;

    private static final int FIRST_CHANNEL_READS = 100;
    private static final int FIRST_OTHER_READS = 40;
    private static final int MOVED_VIDEOS = 100_000;
    private static final int BATCH = 100;
    private static final int CONNECTIONS = 256;
    private static final List<String> UNFILTERED = Window.EVERY.stream()
            .map(window -> "/v1/top?window=" + window.label())
            .toList();

    private final String podium;
    private final URI url;
    private final ProcessHandle server;
    private final Path work;
    private final int rate;
    private final Duration warmUp;
    private final Duration duration;
    private final Workload workload;
    private final MadeUpCatalogue catalogue;
    private final FilterQueries queries;
    private final EventLoop loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()).next();
    private final AtomicLong acknowledged = new AtomicLong();

    private FilterBench(String[] arguments) {
        podium = arguments[0];
        url = URI.create(arguments[1]);
        server = ProcessHandle.of(Long.parseLong(arguments[2])).orElseThrow();
        work = Path.of(arguments[3]);
        Audience standard = Audience.STANDARD;
        workload = new Workload(
                new Audience(Integer.parseInt(arguments[4]), standard.skew(), standard.countries(), 0, 1), 1);
        rate = Integer.parseInt(arguments[5]);
        warmUp = Duration.parse("PT" + arguments[6]);
        duration = Duration.parse("PT" + arguments[7]);
        catalogue = new MadeUpCatalogue(workload, Instant.now().truncatedTo(ChronoUnit.SECONDS));
        queries = new FilterQueries(catalogue, workload.countries());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to wait for.
    public static void main(String[] arguments) throws IOException, InterruptedException {
        FilterBench bench = new FilterBench(arguments);
        try {
            bench.run(arguments[8].equals("all"));
        } finally {
            bench.loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        }
    }

    private void run(boolean all) throws IOException, InterruptedException {
        catalogue.write(work.resolve("catalogue.csv"));
        long began = System.nanoTime();
        importFile("catalogue.csv");
        result(
                "catalogue",
                "%,d videos in %,d channels, imported in %.0f s",
                catalogue.videos(),
                catalogue.channels(),
                secondsSince(began));

        ViewSeries series = new ViewSeries(1, 86_400L * rate, rate, System.currentTimeMillis(), true);
        ViewPosts posts = new ViewPosts(
                url.resolve("/v1/views"), workload, series, BATCH, Clock.systemUTC(), acknowledged::addAndGet);
        Stoppable traffic = new Stoppable(posts);
        Sender writer = send(traffic);
        Thread.sleep(warmUp.toMillis());

        double unfiltered = all ? microsPerView() : 0;
        firstReads("channel", queries::channel, FIRST_CHANNEL_READS, 9.7);
        if (all) {
            firstReads("other", queries::other, FIRST_OTHER_READS, 1);
            listsInUse(unfiltered);
        }
        traffic.stop();
        check(series.cutTo(posts.viewsBefore(writer.result().join().sent())));
    }

    /** The rate is one that does not keep step with the counter's epochs. */
    private void firstReads(String kind, Supplier<String> query, int count, double perSecond) {
        Sender.SendResult reads = send(new RotatingReads(
                        url, Stream.generate(query).limit(count).toList(), perSecond, count))
                .result()
                .join();
        result("first read", "%s: %s, of %d", kind, latencies(reads), count);
    }

    private void listsInUse(double unfilteredMicros) throws IOException, InterruptedException {
        List<String> lists = IntStream.range(0, LISTS)
                .mapToObj(i -> i % 2 == 0 ? queries.channel() : queries.other())
                .toList();
        double perSecond = (double) LISTS / SECONDS_BETWEEN_READS;
        long began = System.nanoTime();
        long refusals = 0;
        // Readers who wait for new lists would otherwise leave the first ones unread, until those are dropped again.
        for (int started = LISTS_AT_ONCE; started <= LISTS; started += LISTS_AT_ONCE) {
            refusals += readEach(lists.subList(0, started), perSecond);
        }
        // A channel's list goes live when it is read again soon.
        refusals += readEach(lists, perSecond) + readEach(lists, perSecond);
        result("starting", "%,d lists in use after %.0f s and %d answers of 503", LISTS, secondsSince(began), refusals);

        RotatingReads filtered = new RotatingReads(url, lists, perSecond, (long) (perSecond * duration.toSeconds()));
        RotatingReads plain = new RotatingReads(url, UNFILTERED, 9.7, (long) (9.7 * duration.toSeconds()));
        List<Sender> readers = List.of(send(filtered), send(plain));
        double micros = microsPerView();
        readers.forEach(reader -> reader.result().join());
        result(
                "CPU a view",
                "%.2f us with no filtered list, %.2f us with %,d, ratio %.2f",
                unfilteredMicros,
                micros,
                LISTS,
                micros / unfilteredMicros);
        result("in use", "%s", latencies(readers.get(0).result().join()));
        result("age", "filtered %s; unfiltered %s", ages(filtered), ages(plain));

        catalogue.move(MOVED_VIDEOS, work.resolve("moved.csv"));
        RotatingReads meanwhile = new RotatingReads(url, lists, perSecond, Long.MAX_VALUE);
        Stoppable reads = new Stoppable(meanwhile);
        Sender reader = send(reads);
        began = System.nanoTime();
        importFile("moved.csv");
        double seconds = secondsSince(began);
        reads.stop();
        reader.result().join();
        result(
                "moving",
                "%,d videos to another category in %.0f s: the lists' age %s",
                Math.min(MOVED_VIDEOS, catalogue.videos()),
                seconds,
                ages(meanwhile));
    }

    /** Returns how many answers were 503. */
    private long readEach(List<String> lists, double perSecond) {
        return send(new RotatingReads(url, lists, perSecond, lists.size()))
                .result()
                .join()
                .retries();
    }

    private double microsPerView() throws InterruptedException {
        ProcessUsage usage = new ProcessUsage(server);
        long before = acknowledged.get();
        usage.sample();
        Thread.sleep(duration.toMillis());
        usage.sample();
        return usage.cpuSeconds() * 1e6 / (acknowledged.get() - before);
    }

    /** Holds the all-time lists of a category, a tag and a channel against the views that were sent. */
    private void check(ViewSeries sent) throws IOException, InterruptedException {
        long endMillis = System.currentTimeMillis();
        long[] views = new long[catalogue.videos()];
        for (long view = 0; view < sent.views(); view++) {
            views[workload.video(workload.playback(sent, view))] += workload.isRepeat(sent, view) ? 0 : 1;
        }
        Map<ListFilter, IntPredicate> filters = Map.of(
                ListFilter.ofCategory("category-1"),
                rank -> catalogue.category(rank).equals("category-1"),
                new ListFilter("", "tag-7", "", null, false, null),
                rank -> catalogue.tags(rank).contains("tag-7"),
                new ListFilter("", "", "channel-3", null, false, null),
                rank -> catalogue.channel(rank).equals("channel-3"));
        for (Map.Entry<ListFilter, IntPredicate> filter : filters.entrySet()) {
            ListKey key = new ListKey(Window.ALL, Country.WORLD, filter.getKey());
            ServedList served = new ReadApi(url).list(key, TopKList.MAX_K);
            for (; served.toMillis() <= endMillis; served = new ReadApi(url).list(key, TopKList.MAX_K)) {
                Thread.sleep(500);
            }
            List<Ranking.Entry> expected = IntStream.range(0, views.length)
                    .filter(rank -> views[rank] > 0 && filter.getValue().test(rank))
                    .mapToObj(rank -> new Ranking.Entry(catalogue.id(rank), views[rank]))
                    .sorted(Ranking.BEST_FIRST)
                    .limit(TopKList.MAX_K)
                    .toList();
            if (!served.entries().equals(expected)) {
                throw new IllegalStateException("The list " + key + " differs from the recount");
            }
        }
        result("recount", "the lists of a category, a tag and a channel equal it, after %,d views", sent.views());
    }

    /** Returns once the lists show the file. */
    private void importFile(String name) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        podium,
                        "import",
                        work.resolve(name).toString(),
                        "--url",
                        url.toString(),
                        "--data",
                        work.resolve("data").toString())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve("import.log").toFile());
        command.environment().remove("JAVA_OPTS");
        if (command.start().waitFor() != 0) {
            throw new IllegalStateException("The import failed: " + Files.readString(work.resolve("import.log")));
        }
        long doneMillis = System.currentTimeMillis();
        while (new ReadApi(url).list(new ListKey(Window.ALL, Country.WORLD), 1).toMillis() <= doneMillis) {
            Thread.sleep(200);
        }
    }

    private Sender send(RequestSeries requests) {
        long now = System.nanoTime();
        return Sender.start(loop, requests, CONNECTIONS, new Sender.Schedule(now, now, now + TimeUnit.DAYS.toNanos(1)));
    }

    private static String latencies(Sender.SendResult reads) {
        Histogram micros = reads.latencyMicros();
        return String.format(
                Locale.ROOT,
                "p50 %.1f ms, p95 %.1f ms, slowest %.0f ms",
                micros.getValueAtPercentile(50) / 1e3,
                micros.getValueAtPercentile(95) / 1e3,
                micros.getMaxValue() / 1e3);
    }

    private static String ages(RotatingReads reads) {
        return String.format(
                Locale.ROOT,
                "p50 %.1f s, most %.1f s",
                reads.ageMillis.getValueAtPercentile(50) / 1e3,
                reads.ageMillis.getMaxValue() / 1e3);
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    @FormatMethod
    private static void result(String name, @FormatString String format, Object... figures) {
        System.out.printf(Locale.ROOT, "%-11s%s%n", name, String.format(Locale.ROOT, format, figures));
    }
}
