package io.podium.api.details;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.VideoId;
import io.podium.core.count.VideoCounts;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.springframework.util.unit.DataSize;

/**
 * Videos' details, asked of the counter once in a while however many readers want them.
 *
 * <p>Details are an ornament, so they never fail a reader: without the counter a video has the last details seen, or none.
 * Once the counter has missed an answer, nobody waits for it until it gives one again.
 */
public final class RecentDetails {
    private static final long PATIENCE_MILLIS = 1000;
    private static final int REFRESHES_KEPT = 5;
    private static final int MAX_QUESTIONS_IN_FLIGHT = 128;
    private static final int ENTRY_OVERHEAD_BYTES = 400;

    private final VideoCounts counter;
    private final AsyncCache<VideoId, DetailsJson> fresh;
    private final Cache<VideoId, DetailsJson> lastKnown;
    private final Semaphore inFlight = new Semaphore(MAX_QUESTIONS_IN_FLIGHT);
    private final Counter staleAnswers;
    private volatile boolean worthWaiting = true;

    public RecentDetails(VideoCounts counter, Duration refresh, DataSize memory, MeterRegistry meters) {
        this.counter = counter;
        this.fresh = within(memory)
                .expireAfterWrite(refresh.multipliedBy(REFRESHES_KEPT))
                .buildAsync();
        this.lastKnown = within(memory).build();
        this.staleAnswers = meters.counter("podium.api.stale.answers", "kind", "details");
    }

    /** The two caches hold the same objects, so each may count on all of the memory. */
    private static Caffeine<VideoId, DetailsJson> within(DataSize memory) {
        return Caffeine.newBuilder()
                .maximumWeight(memory.toBytes())
                .weigher((VideoId video, DetailsJson details) ->
                        ENTRY_OVERHEAD_BYTES + video.length() + 2 * details.characters())
                .executor(Runnable::run);
    }

    /** One entry for each video, in order. The future never fails. */
    public CompletableFuture<List<DetailsJson>> get(List<VideoId> videos) {
        return fresh.getAll(videos, (absent, executor) -> ask(List.copyOf(absent)))
                .copy()
                .orTimeout(worthWaiting ? PATIENCE_MILLIS : 0, MILLISECONDS)
                .exceptionally(this::giveUp)
                .thenApply(found -> fillIn(videos, found));
    }

    private CompletableFuture<Map<VideoId, DetailsJson>> ask(List<VideoId> videos) {
        if (!inFlight.tryAcquire()) {
            return CompletableFuture.completedFuture(Map.of());
        }
        return CompletableFuture.completedFuture(videos)
                .thenCompose(counter::details)
                .thenApply(details -> remember(videos, details))
                .exceptionally(this::giveUp)
                .whenComplete((found, failure) -> inFlight.release());
    }

    private Map<VideoId, DetailsJson> remember(List<VideoId> videos, List<Details> details) {
        Map<VideoId, DetailsJson> found = new HashMap<>();
        for (int i = 0; i < videos.size(); i++) {
            found.put(videos.get(i), DetailsJson.of(details.get(i)));
        }
        lastKnown.putAll(found);
        worthWaiting = true;
        return found;
    }

    private Map<VideoId, DetailsJson> giveUp(Throwable unused) {
        worthWaiting = false;
        return Map.of();
    }

    private List<DetailsJson> fillIn(List<VideoId> videos, Map<VideoId, DetailsJson> found) {
        if (!found.keySet().containsAll(videos)) {
            staleAnswers.increment();
        }
        return videos.stream()
                .map(video -> found.getOrDefault(
                        video, Objects.requireNonNullElse(lastKnown.getIfPresent(video), DetailsJson.NONE)))
                .toList();
    }
}
