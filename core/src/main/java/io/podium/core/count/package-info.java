/** What the read API asks the counter directly: per-video counts and progress. */
@NullMarked
package io.podium.core.count;

import org.jspecify.annotations.NullMarked;
