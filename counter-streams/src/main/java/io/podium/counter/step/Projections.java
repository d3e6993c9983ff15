package io.podium.counter.step;

import io.podium.core.proto.CounterProto.Progress;
import io.podium.counter.journal.Corrections;
import io.podium.counter.journal.Expiry;
import io.podium.counter.journal.PageStore;
import io.podium.counter.journal.Voids;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.Boards;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.Totals;

/**
 * Everything that a partition's deltas are turned into: the buckets, and the totals with their leaders.
 *
 * @param expiry takes out of the totals what the buckets say has left a window
 */
record Projections(PageStore pages, Totals totals, Expiry expiry, Voids voids, Corrections corrections) {

    static Projections of(Ledger.Stores stores, ActiveTable table, Boards boards, Progress saved, Rules rules) {
        PageStore pages = new PageStore(stores.buckets(), saved);
        Totals totals = new Totals(stores.totals(), table, boards, rules);
        Expiry expiry = new Expiry(pages, totals, saved, rules.sliceVideos());
        Voids voids = new Voids(pages, totals, saved, rules.sliceVideos());
        return new Projections(
                pages, totals, expiry, voids, new Corrections(stores.totals(), pages, totals, voids, expiry));
    }

    void saveTo(Progress.Builder progress) {
        pages.saveTo(progress);
        expiry.saveTo(progress);
        voids.saveTo(progress);
    }
}
