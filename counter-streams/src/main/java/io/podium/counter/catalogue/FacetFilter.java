package io.podium.counter.catalogue;

import static io.podium.counter.catalogue.Facets.NO_LABEL;

import io.podium.core.list.ListFilter;
import io.podium.core.list.Recency;
import org.jspecify.annotations.Nullable;

/** The part of a list's filter that chooses videos, as a test of their {@link Facets}. */
public final class FacetFilter {
    private final long channel;
    private final long tag;
    private final long category;
    private final @Nullable Recency publishedWithin;
    private final boolean excludeRestricted;

    public FacetFilter(ListFilter filter) {
        channel = Facets.channelLabel(filter.channel());
        tag = Facets.tagLabel(filter.tag());
        category = Facets.categoryLabel(filter.category());
        publishedWithin = filter.publishedWithin();
        excludeRestricted = filter.excludeRestricted();
    }

    /** The one of its labels that the fewest videos are likely to have, or {@link Facets#NO_LABEL}. */
    public long rarestLabel() {
        return channel != NO_LABEL ? channel : tag != NO_LABEL ? tag : category;
    }

    /** The earliest publication that passes in a list that ends at this instant. */
    public long publishedFromMillis(long toMillis) {
        return publishedWithin == null ? Facets.UNPUBLISHED : publishedWithin.fromMillis(toMillis);
    }

    public boolean keeps(Facets facets, long publishedFromMillis) {
        return facets.publishedAtMillis() >= publishedFromMillis
                && !(excludeRestricted && facets.isRestricted())
                && (channel == NO_LABEL || facets.channel() == channel)
                && (category == NO_LABEL || facets.has(category))
                && (tag == NO_LABEL || facets.has(tag));
    }

    /** Where every video that passes is found, among as few others as can be guessed. A site's new videos are fewer than a category's. */
    public IndexRange range(long publishedFromMillis) {
        if (channel == NO_LABEL && tag == NO_LABEL && publishedWithin != null) {
            return new IndexRange.PublishedFrom(publishedFromMillis);
        }
        return rarestLabel() == NO_LABEL ? new IndexRange.EveryVideo() : new IndexRange.Labelled(rarestLabel());
    }
}
