/** Connects the algorithms to Kafka Streams. */
@NullMarked
package io.podium.counter.topology;

import org.jspecify.annotations.NullMarked;
