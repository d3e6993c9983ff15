package io.podium.api.lists;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.platform.WarningThrottle;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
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
 * The filtered lists that the counter makes on demand. Each is asked for at most once a refresh period however many readers
 * want it, and being asked is what keeps it live.
 *
 * <p>Readers of a list in use get this instance's copy, which is renewed behind them. The first reader waits for the list.
 * When the counter does not answer, a reader gets the last copy, with its own {@code to}, or else a 503. When it refuses,
 * only a recent copy will do.
 */
public final class RequestedLists {
    static final int MAX_QUESTIONS_IN_FLIGHT = 1024;

    private static final Logger LOG = LoggerFactory.getLogger(RequestedLists.class);
    /** How long the first reader waits. */
    private static final Duration START_PATIENCE = Duration.ofSeconds(8);
    /** How long a reader waits for whom there is a recent copy. */
    private static final Duration RENEWAL_PATIENCE = Duration.ofMillis(500);
    /** A list that is read again this soon is in use, and its copy is recent. */
    private static final Duration IN_USE = Duration.ofSeconds(15);

    private static final Duration MAX_FALLBACK_AGE = Duration.ofMinutes(1);
    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(20, MILLISECONDS, Runnable::run);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final int ENTRY_OVERHEAD_BYTES = 2048;
    private static final int PLACE_OVERHEAD_BYTES = 12;

    /**
     * What the last question left behind.
     *
     * @param failure why it brought no list; null if it did
     */
    private record Copy(@Nullable TopKList list, @Nullable String failure, long answeredAtNanos) {
        long ageNanos() {
            return System.nanoTime() - answeredAtNanos;
        }

        int heapBytes() {
            return ENTRY_OVERHEAD_BYTES
                    + (list == null
                            ? 0
                            : list.ranking().idBytes()
                                    + PLACE_OVERHEAD_BYTES * list.ranking().size());
        }
    }

    private final VideoCounts counter;
    private final long refreshNanos;
    private final Clock clock;
    private final Cache<WantedList, Copy> copies;
    private final Map<WantedList, CompletableFuture<Copy>> inFlight = new ConcurrentHashMap<>();
    private final WarningThrottle warnings = new WarningThrottle();
    private final MeterRegistry meters;
    private final Counter staleAnswers;

    public RequestedLists(VideoCounts counter, Duration refresh, DataSize memory, Clock clock, MeterRegistry meters) {
        this.counter = counter;
        this.refreshNanos = refresh.toNanos();
        this.clock = clock;
        this.meters = meters;
        this.copies = Caffeine.newBuilder()
                .maximumWeight(memory.toBytes())
                .weigher((WantedList wanted, Copy copy) -> copy.heapBytes())
                .executor(Runnable::run)
                .build();
        this.staleAnswers = meters.counter("podium.api.stale.answers", "kind", "list");
        List.of("answered", "refused", "failed", "shed").forEach(this::questions);
    }

    /** The list to serve; a 503 {@link Problem} if there is none. */
    Mono<TopKList> get(WantedList wanted) {
        Copy copy = copies.getIfPresent(wanted);
        if (copy != null && copy.ageNanos() < refreshNanos) {
            return Mono.fromSupplier(() -> serve(copy));
        }
        boolean inUse = copy != null && copy.ageNanos() < IN_USE.toNanos();
        CompletableFuture<Copy> renewed = renew(wanted, inUse).copy();
        if (inUse && copy != null && copy.list() != null) {
            if (copy.failure() != null || copy.ageNanos() < 2 * refreshNanos) {
                return Mono.just(serve(renewed.getNow(copy)));
            }
            renewed = renewed.completeOnTimeout(copy, RENEWAL_PATIENCE.toMillis(), MILLISECONDS);
        }
        return Mono.fromFuture(renewed).map(this::serve);
    }

    private TopKList serve(Copy copy) {
        if (copy.list() == null) {
            throw Problem.unavailable(Objects.requireNonNull(copy.failure()), RETRY_AFTER);
        }
        if (copy.failure() != null) {
            staleAnswers.increment();
        }
        return copy.list();
    }

    /** Asks the counter, or joins the question that is in flight. The future always completes normally. */
    @SuppressWarnings("FutureReturnValueIgnored") // The answer goes to the future that is returned.
    private CompletableFuture<Copy> renew(WantedList wanted, boolean inUse) {
        if (inFlight.size() >= MAX_QUESTIONS_IN_FLIGHT && !inFlight.containsKey(wanted)) {
            return CompletableFuture.completedFuture(fail(
                    wanted, "shed", "Too many different filtered lists are being asked for at once.", recent(wanted)));
        }
        CompletableFuture<Copy> renewed = new CompletableFuture<>();
        CompletableFuture<Copy> running = inFlight.putIfAbsent(wanted, renewed);
        if (running != null) {
            return running;
        }
        ask(wanted, inUse, System.nanoTime() + START_PATIENCE.toNanos())
                .exceptionally(failure -> giveUp(wanted, failure))
                .thenAccept(copy -> {
                    inFlight.remove(wanted);
                    renewed.complete(copy);
                });
        return renewed;
    }

    private CompletableFuture<Copy> ask(WantedList wanted, boolean inUse, long deadlineNanos) {
        return CompletableFuture.completedFuture(wanted)
                .thenCompose(list -> counter.list(list, inUse))
                .thenCompose(reply -> {
                    if (reply instanceof ListReply.Ready ready) {
                        return CompletableFuture.completedFuture(keep(wanted, ready.list()));
                    }
                    if (reply instanceof ListReply.Refused refused) {
                        return CompletableFuture.completedFuture(
                                fail(wanted, "refused", refused.reason(), recent(wanted)));
                    }
                    if (System.nanoTime() - deadlineNanos >= 0) {
                        return CompletableFuture.completedFuture(
                                fail(wanted, "failed", "The list is still being made.", recent(wanted)));
                    }
                    return CompletableFuture.completedFuture(wanted)
                            .thenComposeAsync(again -> ask(again, true, deadlineNanos), AFTER_A_PAUSE);
                });
    }

    /** An unchanged list stays the same object, which is how its ready-made answers are known to be current. */
    private Copy keep(WantedList wanted, TopKList offered) {
        questions("answered").increment();
        TopKList held = held(wanted);
        return remember(
                wanted,
                new Copy(held == null ? offered : offered.orHeld(held, clock.instant()), null, System.nanoTime()));
    }

    private Copy giveUp(WantedList wanted, Throwable failure) {
        if (warnings.isDue()) {
            LOG.warn(
                    "The counter gives no filtered lists: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
        return fail(
                wanted,
                "failed",
                "The counter does not answer, and this instance has no copy of the list.",
                held(wanted));
    }

    private Copy fail(WantedList wanted, String result, String reason, @Nullable TopKList fallback) {
        questions(result).increment();
        return remember(wanted, new Copy(fallback, reason, System.nanoTime()));
    }

    /** While the other lists move on, an old copy would go on showing a video that they have dropped. */
    private @Nullable TopKList recent(WantedList wanted) {
        TopKList held = held(wanted);
        return held != null && held.to().isAfter(clock.instant().minus(MAX_FALLBACK_AGE)) ? held : null;
    }

    private @Nullable TopKList held(WantedList wanted) {
        Copy copy = copies.policy().getIfPresentQuietly(wanted);
        return copy == null ? null : copy.list();
    }

    private Copy remember(WantedList wanted, Copy copy) {
        copies.put(wanted, copy);
        return copy;
    }

    private Counter questions(String result) {
        return meters.counter("podium.api.list.queries", "result", result);
    }
}
