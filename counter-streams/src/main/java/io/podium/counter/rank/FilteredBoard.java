package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.WantedList;
import io.podium.counter.catalogue.FacetFilter;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One filtered list's {@link Leaders} in one partition. To them, a video that does not pass the filter has no views, so a
 * video whose details change simply leaves with its old facets and enters with its new ones.
 *
 * <p>A new board has no leaders and a ceiling that proves nothing. It is therefore short, and is refilled like any other:
 * from a {@link Seed}, and if that leaves it short by a {@link Fill}.
 */
final class FilteredBoard {
    final long id;
    final WantedList wanted;
    final FacetFilter filter;
    /** The numbers of the countries whose views it sums; the world's alone for the world. */
    final BitSet countries;

    final Leaders leaders;
    /** The merge has not been told of it yet. */
    boolean fresh = true;
    /** A region's change in the count of the video at hand, gathered country by country. */
    long gathered;

    private final Window window;
    private final boolean ofRegion;
    private long publishedFromMillis;
    private @Nullable Fill fill;
    private @Nullable Leaders refill;

    FilteredBoard(WantedList wanted, Leaders leaders, long toMillis) {
        this.id = ListIds.of(wanted);
        this.wanted = wanted;
        this.filter = new FacetFilter(wanted.key().filter());
        this.countries = ListIds.countriesOf(wanted.key());
        this.leaders = leaders;
        this.window = wanted.key().window();
        this.ofRegion = wanted.key().filter().region() != null;
        this.publishedFromMillis = filter.publishedFromMillis(toMillis);
    }

    Window window() {
        return window;
    }

    boolean isOfRegion() {
        return ofRegion;
    }

    /** Whether a country's count of at most this much is of no concern. It is true of most, and quicker to tell than {@link #keeps}. */
    boolean ignores(long views) {
        return !ofRegion && refill == null && leaders.isCeilingAbove(views);
    }

    boolean keeps(Facets facets) {
        return filter.keeps(facets, publishedFromMillis);
    }

    /** Takes a change in the count of a video that it {@link #keeps}. */
    void update(VideoId video, Facets facets, long before, long after, Publications publications) {
        update(leaders, video, facets, before, after, publications);
        if (fill != null && refill != null && fill.hasPassed(video, facets)) {
            update(refill, video, facets, before, after, publications);
        }
    }

    /** Lets go of its leaders, and takes the seed's. */
    void startFrom(Seed seed, RankedVideo.Walker walker, Publications publications) {
        leaders.clear(seed.ceiling());
        for (VideoId video : seed.videos()) {
            offer(leaders, video, Objects.requireNonNull(walker.listed(video)), publications);
        }
    }

    /** Takes a video that its fill has come to. */
    void offer(VideoId video, RankedVideo ranked, Publications publications) {
        if (refill != null) {
            offer(refill, video, ranked, publications);
        }
    }

    private void offer(Leaders own, VideoId video, RankedVideo ranked, Publications publications) {
        if (keeps(ranked.facets())) {
            update(own, video, ranked.facets(), 0, ranked.views(countries, window()), publications);
        }
    }

    private void update(Leaders own, VideoId video, Facets facets, long before, long after, Publications publications) {
        if (publishedFromMillis != Facets.UNPUBLISHED && own.isAboveCeiling(video, after)) {
            publications.note(video, facets.publishedAtMillis());
        }
        own.update(video, before, after);
    }

    /** Lets go of the videos that have grown too old. Those under the ceiling need nothing: they only fail the test from now on. */
    void ageTo(long toMillis, Publications publications) {
        long fromMillis = filter.publishedFromMillis(toMillis);
        if (fromMillis < publishedFromMillis) {
            // A clock was set back, so videos that had left are due again.
            distrust();
        } else if (fromMillis > publishedFromMillis) {
            leaders.dropIf(number -> publications.of(number) < fromMillis);
            if (refill != null) {
                refill.dropIf(number -> publications.of(number) < fromMillis);
            }
        }
        publishedFromMillis = fromMillis;
    }

    /** Lets go of every video, under a ceiling that proves nothing. */
    void distrust() {
        leaders.clear(Boards.UNKNOWN);
        abandonFill();
    }

    void abandonFill() {
        if (refill != null) {
            refill.clear(null);
        }
        refill = null;
        fill = null;
    }

    IndexRange range() {
        return filter.range(publishedFromMillis);
    }

    boolean isFilledBy(@Nullable Fill other) {
        return fill == other;
    }

    void startFill(Fill newFill, Leaders empty) {
        fill = newFill;
        refill = empty;
    }

    void finishFill() {
        leaders.replaceWith(Objects.requireNonNull(refill));
        refill = null;
        fill = null;
    }
}
