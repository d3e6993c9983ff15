package io.podium.core.count;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.ViewsProto.Details;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Questions that the counter answers from its own state. No method blocks, and every future ends in a bounded time. */
public interface VideoCounts {
    int MAX_VIDEOS = 100;
    int MAX_DETAILS = 1000;

    /**
     * The counts of up to {@link #MAX_VIDEOS} videos, in the order asked. The future fails while any video's owner cannot
     * answer, so a zero is always a true zero.
     */
    CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country);

    /** One entry for each partition, in order. The future fails only if no counter answers. */
    CompletableFuture<List<PartitionProgress>> progress();

    /** The details of up to {@link #MAX_DETAILS} videos, in the order asked. A hidden or unknown video's are empty. */
    CompletableFuture<List<Details>> details(List<VideoId> videos);

    /**
     * A filtered list. Asking starts it, and keeps it live for a while.
     *
     * @param inUse whether it was asked for a moment ago too; if not, a small channel's list is counted just this once
     */
    CompletableFuture<ListReply> list(WantedList wanted, boolean inUse);

    /**
     * One partition's videos of a channel's list, at each recent instant for which it can give them. The future fails if
     * the channel is too large to be counted on the spot.
     */
    CompletableFuture<List<TopKList>> share(WantedList wanted, int partition);

    /** Whether each view of a batch has been imported, in the order asked. */
    CompletableFuture<List<Boolean>> imported(List<View> views);

    /** Some of one partition's videos. The future fails while no counter has come as far as the question demands. */
    CompletableFuture<ScanPage> scan(ScanQuestion question);

    /** Asks for charts of periods or of trending, a series of views, voids, the zone or a backup: see {@code queries.proto}. */
    CompletableFuture<Answer> ask(Query query);
}
