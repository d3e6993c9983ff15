package io.podium.load;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.TopKList;
import io.podium.load.send.LoadException;
import io.podium.load.watch.Freshness;
import io.podium.load.watch.ReadApi;
import io.podium.load.watch.ServedList;
import java.io.IOException;
import java.time.Clock;
import java.util.List;

/** Follows the {@code to} of the world's lists. Reads that fail are put up with, since they show as lag. */
final class LagObserver {
    private static final long POLL_MILLIS = 200;
    private static final long STALL_MILLIS = 180_000;

    private final ReadApi api;
    private final Clock clock;
    private final List<Window> windows;
    private final long[] toMillis = new long[Window.COUNT];
    private Freshness freshness = new Freshness(0, 0);
    private long movedMillis;

    LagObserver(ReadApi api, List<Window> windows, Clock clock) {
        this.windows = windows;
        this.api = api;
        this.clock = clock;
        movedMillis = clock.millis();
    }

    void reportTo(Freshness timer) {
        freshness = timer;
    }

    /** Waits for the next poll, and makes it. */
    void poll() throws InterruptedException {
        Thread.sleep(POLL_MILLIS - clock.millis() % POLL_MILLIS);
        long before = slowestToMillis();
        String trouble = "";
        for (Window window : windows) {
            try {
                long to = api.list(new ListKey(window, Country.WORLD), 1).toMillis();
                toMillis[window.number()] = Math.max(toMillis[window.number()], to);
                freshness.listed(window, to, clock.millis());
            } catch (IOException e) {
                trouble = " (" + e.getMessage() + ")";
            }
        }
        if (slowestToMillis() > before) {
            movedMillis = clock.millis();
        } else if (clock.millis() - movedMillis > STALL_MILLIS) {
            throw new LoadException("The lists have not moved for three minutes" + trouble + ". See 'podium status'.");
        }
    }

    long slowestToMillis() {
        return windows.stream()
                .mapToLong(window -> toMillis[window.number()])
                .min()
                .orElseThrow();
    }

    long lagMillis() {
        return clock.millis() - slowestToMillis();
    }

    /** The whole list, in a version later than the instant. The API's copy of a quiet list may be older at first. */
    ServedList listAfter(ListKey key, long millis) throws InterruptedException {
        long deadlineMillis = clock.millis() + STALL_MILLIS;
        String trouble = "it stays behind the world's";
        while (clock.millis() < deadlineMillis) {
            try {
                ServedList chart = api.list(key, TopKList.MAX_K);
                if (chart.toMillis() > millis) {
                    return chart;
                }
            } catch (IOException e) {
                trouble = String.valueOf(e.getMessage());
            }
            Thread.sleep(POLL_MILLIS);
        }
        throw new LoadException("Cannot read the list " + key + " (" + trouble + "). See 'podium status'.");
    }
}
