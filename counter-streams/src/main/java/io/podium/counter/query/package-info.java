/** Answers per-video and progress queries from the counters' state. */
@NullMarked
package io.podium.counter.query;

import org.jspecify.annotations.NullMarked;
