package io.podium.core.list;

import io.podium.core.Country;
import io.podium.core.Window;

/** Names one list. */
public record ListKey(Window window, Country country) {
    /** Such as {@code 1h:VN} or {@code all:world}. */
    @Override
    public String toString() {
        return window.label() + ":" + country;
    }
}
