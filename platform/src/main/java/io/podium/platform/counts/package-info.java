/** The internal HTTP link over which the read API, and other counters, query a counter. */
@NullMarked
package io.podium.platform.counts;

import org.jspecify.annotations.NullMarked;
