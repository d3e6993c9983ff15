package io.podium.news.api.feed;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is loaded again when it has aged: once, however many readers ask, and mostly while they are served the
 * old one. If loading fails, the last value stays.
 */
final class Latest<T> {
    static final Duration FRESH = Duration.ofSeconds(4);
    /** Past this, readers wait. With 40 s in caches downstream, what is taken down is then gone within a minute. */
    static final Duration TOLERABLE = Duration.ofSeconds(15);

    private static final Duration LONGEST_WAIT = Duration.ofMillis(1500);
    private static final Duration FIRST_WAIT = Duration.ofSeconds(5);
    private static final long RETRY_MILLIS = 500;

    /** A value, and when it was true. */
    record Dated<T>(T value, long atMillis) {}

    private final Supplier<Dated<T>> loader;
    private final Function<T, Duration> freshFor;
    private final Executor threads;
    private final Clock clock;
    private volatile @Nullable Dated<T> last;
    private volatile boolean failing;
    private @Nullable CompletableFuture<T> loading;
    private long loadedAtMillis;

    /** A value is as old as the start of its read, so a slow read does not lengthen its life. */
    static <T> Latest<T> reading(Supplier<T> read, Executor threads, Clock clock) {
        Supplier<Dated<T>> loader = () -> {
            long startMillis = clock.millis();
            return new Dated<>(read.get(), startMillis);
        };
        return new Latest<>(loader, any -> FRESH, threads, clock);
    }

    /** @param freshFor less than {@link #TOLERABLE} */
    Latest(Supplier<Dated<T>> loader, Function<T, Duration> freshFor, Executor threads, Clock clock) {
        this.loader = loader;
        this.freshFor = freshFor;
        this.threads = threads;
        this.clock = clock;
    }

    /** Fails with a 503 only if there has never been a value. */
    CompletableFuture<T> get() {
        Dated<T> known = last;
        if (known == null) {
            return refresh()
                    .copy()
                    .orTimeout(FIRST_WAIT.toMillis(), MILLISECONDS)
                    .exceptionallyCompose(failure -> CompletableFuture.failedFuture(Problem.unavailable(
                            "This has not been built yet, and cannot be now.", Duration.ofSeconds(2))));
        }
        long ageMillis = clock.millis() - known.atMillis();
        if (ageMillis >= freshFor.apply(known.value()).toMillis()) {
            CompletableFuture<T> next = refresh();
            if (ageMillis >= TOLERABLE.toMillis() && !failing) {
                return next.exceptionally(failure -> known.value())
                        .completeOnTimeout(known.value(), LONGEST_WAIT.toMillis(), MILLISECONDS);
            }
        }
        return CompletableFuture.completedFuture(known.value());
    }

    Optional<Dated<T>> peek() {
        return Optional.ofNullable(last);
    }

    private synchronized CompletableFuture<T> refresh() {
        if (loading == null || (loading.isDone() && clock.millis() - loadedAtMillis >= RETRY_MILLIS)) {
            loadedAtMillis = clock.millis();
            loading = CompletableFuture.supplyAsync(this::load, threads);
        }
        return loading;
    }

    private T load() {
        boolean failed = true;
        try {
            Dated<T> loaded = loader.get();
            Dated<T> known = last;
            Dated<T> newer = known != null && known.atMillis() > loaded.atMillis() ? known : loaded;
            last = newer;
            failed = clock.millis() - newer.atMillis() >= TOLERABLE.toMillis();
            return newer.value();
        } finally {
            failing = failed;
        }
    }
}
