package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.rank.RankedVideo;

/** One video's totals in memory. There are millions, so each is this object and one array: the id, then the counts. */
final class ActiveVideo extends PackedCounts implements RankedVideo {

    /** This object, its array's header and its share of a hash table. */
    private static final int OVERHEAD_BYTES = 72;

    private static final int BASELINE_BYTES = 48;

    /** Everything but the counts and the facets. Most videos have nothing else, or only details, and share an instance. */
    private VideoTotals rest;

    private Facets facets;

    private static final VideoTotals ONLY_DETAILS =
            VideoTotals.newBuilder().setHasDetails(true).build();

    /** The stored record lacks changes that are in the journal. */
    boolean dirty;
    /** There is a stored record, though it may be behind. */
    boolean recorded;

    /** It has been changed again since it was loaded, or since its shard last had to shrink. */
    boolean busy;

    ActiveVideo(VideoId video, VideoTotals stored) {
        super(video.length(), stored.getCounts());
        video.copyTo(bytes, 0);
        rest = restOf(stored);
        facets = Facets.parse(stored.getFacets());
        recorded = !stored.getCounts().isEmpty() || hasMoreThanCounts();
    }

    private static VideoTotals restOf(VideoTotals totals) {
        if (totals.getHidden() || totals.getPrivate() || totals.getBaselinesCount() > 0) {
            return totals.toBuilder()
                    .clearCounts()
                    .clearFacets()
                    .clearJournalPosition()
                    .build();
        }
        return totals.getHasDetails() ? ONLY_DETAILS : VideoTotals.getDefaultInstance();
    }

    boolean is(VideoId video) {
        return video.isSpelledBy(bytes, 0, start);
    }

    VideoId video(long hash) {
        return VideoId.stored(bytes, 0, start, hash);
    }

    VideoTotals rest() {
        return rest;
    }

    @Override
    public Facets facets() {
        return facets;
    }

    boolean hasMoreThanCounts() {
        return !rest.equals(VideoTotals.getDefaultInstance()) || !facets.equals(Facets.NONE);
    }

    void describe(VideoTotals newRest, Facets newFacets) {
        rest = restOf(newRest);
        facets = newFacets;
    }

    VideoTotals.Builder toTotals() {
        return rest.toBuilder().setCounts(toByteString()).setFacets(facets.toByteString());
    }

    int heapBytes() {
        return OVERHEAD_BYTES + bytes.length + facets.heapBytes() + BASELINE_BYTES * rest.getBaselinesCount();
    }
}
