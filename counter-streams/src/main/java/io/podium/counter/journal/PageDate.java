package io.podium.counter.journal;

/** What all of a page's counts have in common. Pages that differ in it are never combined. */
record PageDate(long timeMillis, boolean rollup) {}
