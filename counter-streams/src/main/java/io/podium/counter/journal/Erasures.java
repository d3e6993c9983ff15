package io.podium.counter.journal;

import io.podium.core.VideoId;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.counter.history.DayHistory;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.VideoKeys;
import io.podium.counter.totals.Totals;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;

/** Removes all that a partition knows of a video but its id, which it keeps so as to ignore whatever comes for it later. */
public final class Erasures {
    public static final byte ERASED = 'e';

    private final ByteStore store;
    private final PageRemoval removal;
    private final Totals totals;
    private final DayHistory history;
    private final Voids voids;

    /** Every view is tested, so the store is asked only when its hash is among these. */
    private final LongSet hashes = new LongOpenHashSet();

    public Erasures(ByteStore store, PageRemoval removal, Totals totals, DayHistory history, Voids voids) {
        this.store = store;
        this.removal = removal;
        this.totals = totals;
        this.history = history;
        this.voids = voids;
        store.forEach(
                new byte[] {ERASED},
                new byte[] {ERASED + 1},
                item -> hashes.add(VideoKeys.video(item.key(), 1).hash()));
    }

    public boolean has(VideoId video) {
        return hashes.contains(video.hash()) && store.get(VideoKeys.of(ERASED, video)) != null;
    }

    /** The page without the erased videos. */
    public Page filter(Page page) {
        return hashes.isEmpty()
                ? page
                : Pages.without(
                                page,
                                (ids, from, to) -> hashes.contains(VideoId.hashOf(ids, from, to))
                                        && has(VideoId.stored(ids, from, to)),
                                country -> true)
                        .orElse(page);
    }

    /** Does one slice of an erasure, or of lifting one, and says whether it is finished. */
    public boolean apply(VideoId video, Command command) {
        if (!command.getErased()) {
            store.delete(VideoKeys.of(ERASED, video));
            return true;
        }
        if (!removal.takeSome(
                new PageRemoval.Target(video, 0, Long.MAX_VALUE, country -> true, true),
                (time, country, views) -> {})) {
            return false;
        }
        totals.apply(List.of(command));
        history.erase(video);
        voids.forget(video);
        ignore(video);
        return true;
    }

    /** For a video of which nothing is known. */
    public void ignore(VideoId video) {
        store.put(VideoKeys.of(ERASED, video), new byte[0]);
        hashes.add(video.hash());
    }
}
