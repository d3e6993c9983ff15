/** Counts in memory, their packed form, and the ordered store that they are kept in. */
@NullMarked
package io.podium.counter.tally;

import org.jspecify.annotations.NullMarked;
