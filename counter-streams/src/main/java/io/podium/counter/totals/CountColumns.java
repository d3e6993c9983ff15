package io.podium.counter.totals;

import io.podium.core.Window;

/**
 * The columns of a video's counts: one for each window, by its number, and two for days that are still open. Even and
 * odd days take turns, so that today can be counted while yesterday is being filed.
 */
public final class CountColumns {
    public static final int COUNT = Window.COUNT + 2;

    private CountColumns() {}

    public static int ofDay(int day) {
        return Window.COUNT + (day & 1);
    }
}
