package io.podium.core.count;

import io.podium.core.Country;
import io.podium.core.VideoId;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Questions that the counter answers from its own state. No method blocks, and every future ends in a bounded time. */
public interface VideoCounts {
    int MAX_VIDEOS = 100;

    /**
     * The counts of up to {@link #MAX_VIDEOS} videos, in the order asked. The future fails while any video's owner cannot
     * answer, so a zero is always a true zero.
     */
    CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country);

    /** One entry for each partition, in order. The future fails only if no counter answers. */
    CompletableFuture<List<PartitionProgress>> progress();
}
