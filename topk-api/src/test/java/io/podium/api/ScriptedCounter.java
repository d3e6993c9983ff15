package io.podium.api;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.count.PartitionProgress;
import io.podium.core.count.VideoCount;
import io.podium.core.count.VideoCounts;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Stands in for the counter, which this module may not depend on. A video has as many views in the hour as its id has
 * bytes, and ten times as many in each longer window; a country has none.
 */
public final class ScriptedCounter implements VideoCounts {
    public final List<List<VideoId>> questions = new CopyOnWriteArrayList<>();

    /** Answers wait for this, and fail with it. */
    public volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    public volatile Instant to = SampleLists.TO;

    public void fail() {
        gate = CompletableFuture.failedFuture(new IllegalStateException("No owner"));
    }

    @Override
    public CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country) {
        questions.add(videos);
        return gate.thenApply(open -> videos.stream()
                .map(video -> {
                    long hour = country.isWorld() ? video.length() : 0;
                    return new VideoCount(video, hour, 10 * hour, 100 * hour, 1000 * hour, to);
                })
                .toList());
    }

    @Override
    public CompletableFuture<List<PartitionProgress>> progress() {
        return gate.thenApply(open -> List.of(new PartitionProgress(0, to, to), new PartitionProgress(1, to, null)));
    }
}
