package io.podium.core.list;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.proto.ListsProto;

/**
 * A filtered list as a reader needs it. Keeping a list costs in proportion to its length, and most readers fill a shelf, so
 * it comes in two lengths.
 */
public record WantedList(ListKey key, int length) {
    public static final int SHORT = 100;

    public WantedList {
        if (key.filter().isNone() || length < 1 || length > TopKList.MAX_K) {
            throw new IllegalArgumentException("A wanted list has a filter, and a length up to " + TopKList.MAX_K);
        }
    }

    /** The shorter of the two lists that have room for {@code k} videos. */
    public static WantedList of(ListKey key, int k) {
        return new WantedList(key, k <= SHORT ? SHORT : TopKList.MAX_K);
    }

    public ListsProto.WantedList toProto() {
        return ListsProto.WantedList.newBuilder()
                .setWindowValue(key.window().number())
                .setCountry(key.country().number())
                .setFilter(key.filter().toProto())
                .setLength(length)
                .build();
    }

    /** Throws an {@link IllegalArgumentException} if no reader could have asked for it. */
    public static WantedList fromProto(ListsProto.WantedList proto) {
        return new WantedList(
                new ListKey(
                        Window.ofNumber(proto.getWindowValue()),
                        Country.ofNumber(proto.getCountry()),
                        ListFilter.fromProto(proto.getFilter())),
                proto.getLength());
    }
}
