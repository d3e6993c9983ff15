package io.podium.api.lists;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.github.benmanes.caffeine.cache.CacheLoader;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListStore;
import io.podium.core.list.TopKList;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * This instance's copy of every stored list, which is what keeps reads up while Redis is not.
 *
 * <p>A list that readers keep asking for is served from the copy and read again behind them, so they never wait. A copy
 * that nobody has asked for lately may be half a minute old, and a CDN would add another half: that reader waits for the
 * store, but only briefly, and not at all if the store's last read failed.
 */
public final class LatestLists {
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(50);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final int MEASURED_RANKS = 5;

    // Only a category's list is ever dropped, and a key has at most one read of the store in flight.
    private final LoadingCache<ListKey, LatestList> lists;
    private final long refreshNanos;
    private final Counter staleAnswers;

    public LatestLists(ListStore store, Duration refresh, Clock clock, MeterRegistry meters) {
        refreshNanos = refresh.toNanos();
        staleAnswers = meters.counter("podium.api.stale.answers", "kind", "list");
        Map<StoreRead, Counter> reads = new EnumMap<>(StoreRead.class);
        for (StoreRead outcome : StoreRead.values()) {
            String label = outcome.name().toLowerCase(Locale.ROOT);
            reads.put(outcome, meters.counter("podium.api.store.reads", "result", label));
        }
        lists = Caffeine.newBuilder()
                .refreshAfterWrite(refresh)
                .executor(Runnable::run)
                .build(new CacheLoader<>() {
                    @Override
                    public LatestList load(ListKey key) {
                        return new LatestList();
                    }

                    @Override
                    public CompletableFuture<LatestList> asyncReload(ListKey key, LatestList latest, Executor unused) {
                        return latest.readFrom(store, key, clock).thenApply(outcome -> {
                            Objects.requireNonNull(reads.get(outcome)).increment();
                            return latest;
                        });
                    }
                });
        for (Window window : Window.EVERY) {
            TimeGauge.builder("podium.api.list.age", () -> ageMillis(window, clock), MILLISECONDS)
                    .description("Now less the `to` of the world's list")
                    .tag("window", window.label())
                    .register(meters);
        }
        // By rank, because a label with the video's id would have no bound.
        IntStream.rangeClosed(1, MEASURED_RANKS)
                .forEach(rank -> Gauge.builder("podium.api.leader.views", () -> viewsAt(rank))
                        .description("The views of the video at this rank of the world's 1h list")
                        .tag("rank", Integer.toString(rank))
                        .register(meters));
    }

    /** The list to serve; a 503 {@link Problem} if there has never been one. */
    Mono<TopKList> get(ListKey key) {
        LatestList latest = lists.get(key);
        LatestList.State state = latest.state();
        if (state.list() == null) {
            return Mono.fromFuture(refresh(key), true).map(ended -> serve(ended.state(), true));
        }
        long now = System.nanoTime();
        if (now - state.readAtNanos() >= 2 * refreshNanos && state.lastRead() != StoreRead.FAILED) {
            CompletableFuture<Boolean> read = refresh(key).thenApply(ended -> true);
            long patience = Math.max(0, latest.readStartedAtNanos() + PATIENCE_NANOS - now);
            return Mono.fromFuture(read.completeOnTimeout(false, patience, NANOSECONDS))
                    .map(inTime -> serve(latest.state(), inTime));
        }
        return Mono.just(serve(state, true));
    }

    private TopKList serve(LatestList.State state, boolean recent) {
        TopKList list = state.list();
        if (list == null) {
            throw Problem.unavailable(
                    state.lastRead() == StoreRead.FAILED
                            ? "The list store cannot be read, and this instance has no copy of the list."
                            : "The list has not been published yet. GET /v1/status says what holds it up.",
                    RETRY_AFTER);
        }
        if (!recent || state.lastRead() != StoreRead.FOUND) {
            staleAnswers.increment();
        }
        return list;
    }

    /** The copy of the world's list, without asking the store. */
    public Optional<TopKList> world(Window window) {
        return Optional.ofNullable(
                of(new ListKey(window, Country.WORLD)).state().list());
    }

    /** Reads the world's list from the store now. The future always completes normally. */
    public CompletableFuture<StoreRead> refreshWorld(Window window) {
        return refresh(new ListKey(window, Country.WORLD))
                .thenApply(latest -> latest.state().lastRead());
    }

    public boolean holdsEveryWindow() {
        return Window.EVERY.stream().allMatch(window -> world(window).isPresent());
    }

    /** Reads the store, or joins the read that is in flight. */
    CompletableFuture<LatestList> refresh(ListKey key) {
        // Refreshing an absent key would only create its empty copy.
        of(key);
        return lists.refresh(key);
    }

    /** Drops the copies of the window's lists for any other categories. */
    void retain(Window window, Categories kept) {
        lists.asMap()
                .keySet()
                .removeIf(key -> key.window() == window
                        && !key.filter().isNone()
                        && !kept.contains(key.filter().category()));
    }

    /** The copy, without asking the store. */
    LatestList of(ListKey key) {
        return Objects.requireNonNullElseGet(lists.policy().getIfPresentQuietly(key), () -> lists.get(key));
    }

    private long viewsAt(int rank) {
        return world(Window.HOUR)
                .map(TopKList::ranking)
                .filter(ranking -> rank <= ranking.size())
                .map(ranking -> ranking.views(rank - 1))
                .orElse(0L);
    }

    private double ageMillis(Window window, Clock clock) {
        return world(window)
                .map(list -> (double) (clock.millis() - list.to().toEpochMilli()))
                .orElse(Double.NaN);
    }
}
