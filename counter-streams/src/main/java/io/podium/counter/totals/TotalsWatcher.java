package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.rank.RankedVideo;
import io.podium.counter.tally.Cells;
import org.jspecify.annotations.Nullable;

/** Hears of every change to a video that may be listed. */
public interface TotalsWatcher {
    /** The totals already include the cells, which are keyed as in {@link Changes}. */
    void counted(VideoId video, RankedVideo totals, Cells cells);

    /** Its facets have changed, or whether it may be listed. Null stands for not listed. */
    void relisted(VideoId video, @Nullable Facets before, @Nullable Facets after);
}
