/** Merges the partitions' leaders into exact lists. */
@NullMarked
package io.podium.counter.merge;

import org.jspecify.annotations.NullMarked;
