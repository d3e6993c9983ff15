package io.podium.counter.step;

import io.podium.core.proto.CounterProto.Progress;
import io.podium.counter.catalogue.Catalogue;
import io.podium.counter.journal.Corrections;
import io.podium.counter.journal.Expiry;
import io.podium.counter.journal.PageStore;
import io.podium.counter.journal.Voids;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.Boards;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.Totals;

/**
 * Everything that a partition's deltas are turned into: the buckets, the catalogue, and the totals with their leaders.
 *
 * @param expiry takes out of the totals what the buckets say has left a window
 */
record Projections(
        PageStore pages, Catalogue catalogue, Totals totals, Expiry expiry, Voids voids, Corrections corrections) {

    static Projections of(Ledger.Stores stores, ActiveTable table, Boards boards, Progress saved, Rules rules) {
        PageStore pages = new PageStore(stores.buckets(), saved);
        Catalogue catalogue = new Catalogue(stores.totals());
        Totals totals = new Totals(stores.totals(), table, catalogue, boards, rules);
        Expiry expiry = new Expiry(pages, totals, saved, rules.sliceVideos());
        Voids voids = new Voids(pages, totals, saved, rules.sliceVideos());
        return new Projections(
                pages,
                catalogue,
                totals,
                expiry,
                voids,
                new Corrections(stores.totals(), pages, totals, voids, expiry));
    }

    void saveTo(Progress.Builder progress) {
        catalogue.save();
        pages.saveTo(progress);
        expiry.saveTo(progress);
        voids.saveTo(progress);
    }
}
