/** One partition's leading videos in each list. */
@NullMarked
package io.podium.counter.rank;

import org.jspecify.annotations.NullMarked;
