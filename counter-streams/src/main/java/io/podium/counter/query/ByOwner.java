package io.podium.counter.query;

import io.podium.core.VideoId;
import io.podium.core.count.VideoCount;
import io.podium.core.log.Partitioner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Splits a question by the partitions that own its videos, and puts the answers back in the order asked. */
final class ByOwner {
    private ByOwner() {}

    static CompletableFuture<List<VideoCount>> ask(
            Partitioner partitioner,
            List<VideoId> videos,
            BiFunction<Integer, List<VideoId>, CompletableFuture<List<VideoCount>>> askPartition) {
        List<CompletableFuture<List<VideoCount>>> answers =
                videos.stream().collect(Collectors.groupingBy(partitioner::ownerOf)).entrySet().stream()
                        .map(owned -> askPartition.apply(owned.getKey(), owned.getValue()))
                        .toList();
        return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    Map<VideoId, VideoCount> counts = new HashMap<>();
                    answers.forEach(answer -> answer.join().forEach(count -> counts.put(count.video(), count)));
                    return videos.stream()
                            .map(video -> Objects.requireNonNull(counts.get(video)))
                            .toList();
                });
    }
}
