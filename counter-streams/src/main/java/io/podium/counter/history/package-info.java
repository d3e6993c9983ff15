/** Each video's views by day: the open days in its totals, and the others filed in blocks by month. */
@NullMarked
package io.podium.counter.history;

import org.jspecify.annotations.NullMarked;
