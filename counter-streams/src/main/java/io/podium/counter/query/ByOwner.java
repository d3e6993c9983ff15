package io.podium.counter.query;

import io.podium.core.VideoId;
import io.podium.core.log.Partitioner;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Splits a question by the partitions that own its videos, and puts the answers back in the order asked. */
final class ByOwner {
    private ByOwner() {}

    /** @param askPartition gives one answer for each video, in order */
    static <T> CompletableFuture<List<T>> ask(
            Partitioner partitioner,
            List<VideoId> videos,
            BiFunction<Integer, List<VideoId>, CompletableFuture<List<T>>> askPartition) {
        Map<Integer, CompletableFuture<Iterator<T>>> answers = new HashMap<>();
        videos.stream()
                .collect(Collectors.groupingBy(partitioner::ownerOf))
                .forEach((partition, owned) -> answers.put(
                        partition, askPartition.apply(partition, owned).thenApply(List::iterator)));
        return CompletableFuture.allOf(answers.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> videos.stream()
                        .map(video -> Objects.requireNonNull(answers.get(partitioner.ownerOf(video)))
                                .join()
                                .next())
                        .toList());
    }
}
