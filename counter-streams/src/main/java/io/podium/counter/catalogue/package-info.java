/** What is known of each video besides its counts: details, flags, and the index that finds videos by label. */
@NullMarked
package io.podium.counter.catalogue;

import org.jspecify.annotations.NullMarked;
