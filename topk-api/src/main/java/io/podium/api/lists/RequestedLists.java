package io.podium.api.lists;

import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** The filtered lists that the counter makes on demand. */
public record RequestedLists(VideoCounts counter) implements OnDemand.Kind<WantedList, TopKList> {
    private static final int PLACE_OVERHEAD_BYTES = 12;

    @Override
    public String noun() {
        return "list";
    }

    @Override
    public CompletableFuture<OnDemand.Outcome<TopKList>> ask(WantedList wanted, boolean inUse) {
        return counter.list(wanted, inUse)
                .thenApply(reply -> new OnDemand.Outcome<>(
                        reply instanceof ListReply.Ready ready ? ready.list() : null,
                        reply instanceof ListReply.Refused refused ? refused.reason() : null));
    }

    @Override
    public Instant to(TopKList list) {
        return list.to();
    }

    @Override
    public int heapBytes(TopKList list) {
        return list.ranking().idBytes() + PLACE_OVERHEAD_BYTES * list.ranking().size();
    }
}
