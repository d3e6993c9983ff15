/** Sorts more than fits in memory. */
@NullMarked
package io.podium.transfer.sort;

import org.jspecify.annotations.NullMarked;
