package io.podium.cli.admin;

import java.time.Duration;

/**
 * How much work may have been sent beyond what the lists show. What a change costs the counter depends on the machine and on
 * the video, so the window starts small, and follows how much longer than usual the lists take to move.
 */
final class SendWindow {
    private static final long MAX_WORK = 750_000;

    private static final long FIRST_WORK = 45_000;
    private static final long MIN_WORK = 10_000;
    private static final Duration GROW_BELOW = Duration.ofSeconds(3);
    private static final Duration SHRINK_ABOVE = Duration.ofSeconds(5);

    private final long leastWork;
    private long work;
    private Duration usualAge = Duration.ofDays(1);

    private SendWindow(long leastWork, long work) {
        this.leastWork = leastWork;
        this.work = work;
    }

    static SendWindow besideLiveViews() {
        return new SendWindow(MIN_WORK, FIRST_WORK);
    }

    /** For a namespace that takes no views meanwhile. */
    static SendWindow widest() {
        return new SendWindow(MAX_WORK, MAX_WORK);
    }

    long work() {
        return work;
    }

    /** Takes how old the lists were just before they moved, and how much more work they show now. */
    void listsMoved(Duration age, long shownWork) {
        usualAge = age.compareTo(usualAge) < 0 ? age : usualAge;
        Duration delay = age.minus(usualAge);
        if (delay.compareTo(GROW_BELOW) < 0) {
            work = Math.min(MAX_WORK, work + shownWork);
        } else if (delay.compareTo(SHRINK_ABOVE) > 0) {
            work = Math.max(leastWork, work - shownWork / 2);
        }
    }
}
