/** Serving per-video counts, which come from the counter. */
@NullMarked
package io.podium.api.counts;

import org.jspecify.annotations.NullMarked;
