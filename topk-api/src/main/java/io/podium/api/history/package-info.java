/** The past: charts of calendar periods, trending, and the history of a video or a channel. */
@NullMarked
package io.podium.api.history;

import org.jspecify.annotations.NullMarked;
