package io.podium.load;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.load.send.ListReads;
import io.podium.load.send.LoadException;
import io.podium.load.send.Sender;
import io.podium.load.send.ViewPosts;
import io.podium.load.watch.ListVerifier;
import io.podium.load.watch.ReadApi;
import io.podium.load.watch.ServedList;
import io.podium.load.workload.ViewSeries;
import io.podium.load.workload.Workload;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** One run: store a past, send and measure, wait for the lists to catch up, and check them. */
public final class LoadRun {
    private static final int LIVE = 1;
    private static final int PREFILL_BATCH = 1000;
    private static final int PREFILL_CONNECTIONS = 16;
    private static final int READ_CONNECTIONS = 64;
    private static final int COUNTS_CHECKED = 20;
    /** A hiccup in the last moments is latency, not a missed rate. */
    private static final long GRACE_NANOS = SECONDS.toNanos(3);

    private final LoadPlan plan;
    private final ReadApi api;
    private final Clock clock;
    private final EventLoop loop;
    private final Consumer<String> progress;
    private final Workload workload;
    private final List<Window> windows;
    private final LagObserver observer;
    private final List<ViewSeries> sent = new ArrayList<>();
    private final AtomicLong recentViews = new AtomicLong();
    private long shownMillis;

    private LoadRun(LoadPlan plan, ReadApi api, Clock clock, EventLoop loop, Consumer<String> progress)
            throws IOException {
        this.plan = plan;
        this.api = api;
        this.clock = clock;
        this.loop = loop;
        this.progress = progress;
        workload = new Workload(plan.audience(), ThreadLocalRandom.current().nextInt());
        windows = api.windows();
        observer = new LagObserver(api, windows, clock);
        shownMillis = clock.millis();
    }

    /** {@code progress} gets a line about once a second. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to wait for.
    public static LoadResult run(LoadPlan plan, Clock clock, Consumer<String> progress) throws InterruptedException {
        ReadApi api = new ReadApi(plan.readUrl());
        EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            return new LoadRun(plan, api, api.serverClock(clock), group.next(), progress).run();
        } catch (IOException e) {
            throw new LoadException("Cannot read from " + plan.readUrl() + " (" + e.getMessage()
                    + "). Start Podium with 'podium run', or give its address with --url.");
        } catch (CompletionException e) {
            throw e.getCause() instanceof LoadException refusal ? refusal : e;
        } finally {
            group.shutdownGracefully(0, 1, SECONDS);
        }
    }

    private LoadResult run() throws InterruptedException, IOException {
        await("waiting for a list", () -> observer.slowestToMillis() > 0);
        Prefill prefill = plan.prefill();
        if (prefill.catalogue()) {
            int videos = plan.audience().videos();
            store("catalogue", new ViewSeries(ViewSeries.CATALOGUE, videos, prefill.rate(), clock.millis(), true));
            catchUp();
        }
        Prefill.PrefillPeriod past = prefill.plan(clock.millis(), plan.warmUp(), plan.duration());
        for (int i = 0; i < past.buckets().size(); i++) {
            store(
                    "bucket " + (i + 1) + " of " + past.buckets().size(),
                    past.buckets().get(i).views());
        }
        if (!past.buckets().isEmpty()) {
            catchUp();
        }
        await("starting at " + Instant.ofEpochMilli(past.startMillis()), () -> clock.millis() >= past.startMillis());

        Measurement measurement = measure();
        long endMillis = catchUp();
        progress.accept("checking the lists");
        return new LoadResult(plan, workload.tag(), past.buckets(), measurement, check(endMillis));
    }

    private ViewPosts posts(ViewSeries stretch, int batch, IntConsumer onAcknowledged) {
        return new ViewPosts(
                URI.create(plan.ingestUrl() + "/v1/views"),
                workload,
                stretch,
                batch,
                clock,
                onAcknowledged.andThen(recentViews::addAndGet));
    }

    private void store(String what, ViewSeries stretch) throws InterruptedException {
        long now = System.nanoTime();
        Sender sender = Sender.start(
                loop,
                posts(stretch, PREFILL_BATCH, views -> {}),
                PREFILL_CONNECTIONS,
                new Sender.Schedule(now, now, now + DAYS.toNanos(365)));
        await("storing " + what, sender.result()::isDone);
        sender.result().join();
        sent.add(stretch);
    }

    private Measurement measure() throws InterruptedException {
        long seconds = plan.whole().toSeconds();
        long startMillis = clock.millis() + 200;
        long startNanos = System.nanoTime() + MILLISECONDS.toNanos(200);
        Sender.Schedule schedule = new Sender.Schedule(
                startNanos, startNanos + plan.warmUp().toNanos(), startNanos + SECONDS.toNanos(seconds) + GRACE_NANOS);
        Measurement measurement = new Measurement(plan, startMillis);
        observer.reportTo(measurement.freshness);

        ViewSeries live = new ViewSeries(LIVE, plan.rate() * seconds, plan.rate(), startMillis, true);
        ViewPosts posts = posts(live, plan.batch(), views -> measurement.acknowledged(views, clock.millis()));
        URI top = api.address(new ListKey(Window.DAY, Country.WORLD), 100);
        Sender writer = Sender.start(loop, posts, plan.connections(), schedule);
        Sender reader = Sender.start(
                loop, new ListReads(top, plan.readRate(), plan.readRate() * seconds), READ_CONNECTIONS, schedule);
        while (!writer.result().isDone() && !reader.result().isCompletedExceptionally()) {
            observer.poll();
            measurement.sample(clock.millis(), observer.slowestToMillis());
            if (isTimeToShow()) {
                long elapsed = (clock.millis() - startMillis) / 1000;
                show(String.format(
                        Locale.ROOT,
                        "%d of %d s%s, p99 %.1f ms",
                        elapsed,
                        seconds,
                        elapsed < plan.warmUp().toSeconds() ? " (warm-up)" : "",
                        writer.recentMicros().getValueAtPercentile(99) / 1000.0));
            }
        }
        await("waiting for the last reads", reader.result()::isDone);
        Sender.SendResult reads = reader.result().join();
        Sender.SendResult writes = writer.result().join();
        long sentViews = posts.viewsBefore(writes.sent());
        measurement.finish(writes, reads, live.views() - sentViews);
        sent.add(live.cutTo(sentViews));
        return measurement;
    }

    /** Waits until the lists hold every view acknowledged so far, and returns that instant. */
    private long catchUp() throws InterruptedException {
        // The margin covers the error in the reading of the server's clock.
        long millis = clock.millis() + 500;
        await("waiting for the lists", () -> observer.slowestToMillis() > millis);
        return millis;
    }

    private void await(String what, BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            observer.poll();
            if (isTimeToShow()) {
                show(what);
            }
        }
    }

    private boolean isTimeToShow() {
        return clock.millis() - shownMillis >= 1000;
    }

    private void show(String what) {
        long now = clock.millis();
        long rate = recentViews.getAndSet(0) * 1000 / (now - shownMillis);
        shownMillis = now;
        double lagSeconds = observer.slowestToMillis() == 0 ? Double.NaN : observer.lagMillis() / 1000.0;
        progress.accept(String.format(Locale.ROOT, "%s, %,d views/s, lag %.1f s", what, rate, lagSeconds));
    }

    private ListVerifier.ListVerdict check(long endMillis) throws InterruptedException, IOException {
        List<ServedList> charts = new ArrayList<>();
        for (Window window : windows) {
            for (Country country : Country.all()) {
                charts.add(observer.listAfter(new ListKey(window, country), endMillis));
            }
        }
        ListVerifier.ListVerdict result = ListVerifier.of(workload, sent, charts);
        if (result.entries() > 0 || !result.faults().isEmpty()) {
            return result;
        }
        // A busy installation's lists may have no room for the run's videos, and then they prove nothing.
        List<Ranking.Entry> leaders =
                result.leaders().stream().limit(COUNTS_CHECKED).toList();
        List<String> faults = new ArrayList<>();
        for (Ranking.Entry leader : leaders) {
            long views = api.views(leader.video());
            if (views != leader.views()) {
                faults.add(leader.video() + " has " + views + " views where the recount has " + leader.views());
            }
        }
        return new ListVerifier.ListVerdict(result.lists(), result.unknowable(), leaders.size(), faults, leaders);
    }
}
