package io.podium.api.lists;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.list.TopKList;
import io.podium.platform.WarningThrottle;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.unit.DataSize;
import reactor.core.publisher.Mono;

/**
 * Answers that the counter makes on demand. Each is asked for at most once a refresh period however many readers want it,
 * and being asked is what keeps a list or a chart live.
 *
 * <p>Readers of an answer in use get this instance's copy, which is renewed behind them. The first reader waits for it.
 * When the counter does not answer, a reader gets the last copy, with its own {@code to}, or else a 503. When it refuses,
 * only a recent copy will do.
 */
public final class OnDemand<K, V> {
    static final int MAX_QUESTIONS_IN_FLIGHT = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(OnDemand.class);

    /** How long the first reader waits. */
    private static final Duration START_PATIENCE = Duration.ofSeconds(8);

    /** How long a reader waits for whom there is a recent copy. */
    private static final Duration RENEWAL_PATIENCE = Duration.ofMillis(500);

    /** An answer that is read again this soon is in use, and its copy is recent. */
    private static final Duration IN_USE = Duration.ofSeconds(15);

    private static final Duration MAX_FALLBACK_AGE = Duration.ofMinutes(1);
    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(20, MILLISECONDS, Runnable::run);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final int ENTRY_OVERHEAD_BYTES = 2048;

    /** With neither a value nor a refusal, the answer is still being made. */
    public record Outcome<V>(@Nullable V value, @Nullable String refusal) {}

    /** One kind of answer. */
    public interface Kind<K, V> {
        /** What messages and metrics call it. */
        String noun();

        /** An answer is in use if it was asked for a moment ago too. */
        CompletableFuture<Outcome<V>> ask(K key, boolean inUse);

        Instant to(V value);

        int heapBytes(V value);
    }

    /**
     * What the last question left behind.
     *
     * @param failure why it brought no value; null if it did
     */
    private record Copy<V>(@Nullable V value, @Nullable String failure, long answeredAtNanos) {
        long ageNanos() {
            return System.nanoTime() - answeredAtNanos;
        }
    }

    private final Kind<K, V> kind;
    private final long refreshNanos;
    private final Clock clock;
    private final Cache<K, Copy<V>> copies;
    private final Map<K, CompletableFuture<Copy<V>>> inFlight = new ConcurrentHashMap<>();
    private final WarningThrottle warnings = new WarningThrottle();
    private final MeterRegistry meters;
    private final Counter staleAnswers;

    public OnDemand(Kind<K, V> kind, Duration refresh, DataSize memory, Clock clock, MeterRegistry meters) {
        this.kind = kind;
        this.refreshNanos = refresh.toNanos();
        this.clock = clock;
        this.meters = meters;
        this.copies = Caffeine.newBuilder()
                .maximumWeight(memory.toBytes())
                .weigher((K key, Copy<V> copy) ->
                        ENTRY_OVERHEAD_BYTES + (copy.value() == null ? 0 : kind.heapBytes(copy.value())))
                .executor(Runnable::run)
                .build();
        this.staleAnswers = meters.counter("podium.api.stale.answers", "kind", kind.noun());
        List.of("answered", "refused", "failed", "shed").forEach(this::questions);
    }

    /** The value to serve; a 503 {@link Problem} if there is none. */
    public Mono<V> get(K key) {
        Copy<V> copy = copies.getIfPresent(key);
        if (copy != null && copy.ageNanos() < refreshNanos) {
            return Mono.fromSupplier(() -> serve(copy));
        }
        boolean inUse = copy != null && copy.ageNanos() < IN_USE.toNanos();
        CompletableFuture<Copy<V>> renewed = renew(key, inUse).copy();
        if (inUse && copy != null && copy.value() != null) {
            if (copy.failure() != null || copy.ageNanos() < 2 * refreshNanos) {
                return Mono.just(serve(renewed.getNow(copy)));
            }
            renewed = renewed.completeOnTimeout(copy, RENEWAL_PATIENCE.toMillis(), MILLISECONDS);
        }
        return Mono.fromFuture(renewed).map(this::serve);
    }

    private V serve(Copy<V> copy) {
        if (copy.value() == null) {
            throw Problem.unavailable(Objects.requireNonNull(copy.failure()), RETRY_AFTER);
        }
        if (copy.failure() != null) {
            staleAnswers.increment();
        }
        return copy.value();
    }

    /** Asks the counter, or joins the question that is in flight. The future always completes normally. */
    @SuppressWarnings("FutureReturnValueIgnored") // The answer goes to the future that is returned.
    private CompletableFuture<Copy<V>> renew(K key, boolean inUse) {
        if (inFlight.size() >= MAX_QUESTIONS_IN_FLIGHT && !inFlight.containsKey(key)) {
            return CompletableFuture.completedFuture(
                    fail(key, "shed", "Too many different answers are being asked for at once.", recent(key)));
        }
        CompletableFuture<Copy<V>> renewed = new CompletableFuture<>();
        CompletableFuture<Copy<V>> running = inFlight.putIfAbsent(key, renewed);
        if (running != null) {
            return running;
        }
        ask(key, inUse, System.nanoTime() + START_PATIENCE.toNanos())
                .exceptionally(failure -> giveUp(key, failure))
                .thenAccept(copy -> {
                    inFlight.remove(key);
                    renewed.complete(copy);
                });
        return renewed;
    }

    private CompletableFuture<Copy<V>> ask(K key, boolean inUse, long deadlineNanos) {
        return CompletableFuture.completedFuture(key)
                .thenCompose(same -> kind.ask(same, inUse))
                .thenCompose(outcome -> {
                    if (outcome.value() != null) {
                        return CompletableFuture.completedFuture(keep(key, outcome.value()));
                    }
                    if (outcome.refusal() != null) {
                        return CompletableFuture.completedFuture(fail(key, "refused", outcome.refusal(), recent(key)));
                    }
                    if (System.nanoTime() - deadlineNanos >= 0) {
                        return CompletableFuture.completedFuture(
                                fail(key, "failed", "The " + kind.noun() + " is still being made.", recent(key)));
                    }
                    return CompletableFuture.completedFuture(key)
                            .thenComposeAsync(again -> ask(again, true, deadlineNanos), AFTER_A_PAUSE);
                });
    }

    /** An unchanged value stays the same object, which is how its ready-made answers are known to be current. */
    private Copy<V> keep(K key, V offered) {
        questions("answered").increment();
        V held = held(key);
        boolean news = held == null
                || (TopKList.supersedes(kind.to(offered), kind.to(held), clock.instant()) && !offered.equals(held));
        return remember(key, new Copy<>(news ? offered : held, null, System.nanoTime()));
    }

    private Copy<V> giveUp(K key, Throwable failure) {
        if (warnings.isDue()) {
            LOG.warn(
                    "The counter gives no {} on demand: {}",
                    kind.noun(),
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
        return fail(
                key,
                "failed",
                "The counter does not answer, and this instance has no copy of the " + kind.noun() + ".",
                held(key));
    }

    private Copy<V> fail(K key, String result, String reason, @Nullable V fallback) {
        questions(result).increment();
        return remember(key, new Copy<>(fallback, reason, System.nanoTime()));
    }

    /** While the other lists move on, an old copy would go on showing a video that they have dropped. */
    private @Nullable V recent(K key) {
        V held = held(key);
        return held != null && kind.to(held).isAfter(clock.instant().minus(MAX_FALLBACK_AGE)) ? held : null;
    }

    private @Nullable V held(K key) {
        Copy<V> copy = copies.policy().getIfPresentQuietly(key);
        return copy == null ? null : copy.value();
    }

    private Copy<V> remember(K key, Copy<V> copy) {
        copies.put(key, copy);
        return copy;
    }

    private Counter questions(String result) {
        return meters.counter("podium.api." + kind.noun() + ".queries", "result", result);
    }
}
