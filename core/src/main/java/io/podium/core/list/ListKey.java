package io.podium.core.list;

import io.podium.core.Country;
import io.podium.core.Window;

/** Names one list. With a region in its filter, its country is the world. */
public record ListKey(Window window, Country country, ListFilter filter) {
    public ListKey {
        if (filter.region() != null && !country.isWorld()) {
            throw new IllegalArgumentException("A list is of a country or of a region, not of both");
        }
    }

    public ListKey(Window window, Country country) {
        this(window, country, ListFilter.NONE);
    }

    /** A category's list for the world. */
    public static ListKey ofCategory(Window window, String folded) {
        return new ListKey(window, Country.WORLD, ListFilter.ofCategory(folded));
    }

    /** Such as {@code 1h:VN}, {@code all:world} or {@code 1d:world:category=music}. */
    @Override
    public String toString() {
        return window.label() + ":" + country + (filter.isNone() ? "" : ":" + filter);
    }
}
