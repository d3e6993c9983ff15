/** Trending and the charts of calendar periods. Each partition makes its share on demand and keeps it current in memory. */
@NullMarked
package io.podium.counter.chart;

import org.jspecify.annotations.NullMarked;
