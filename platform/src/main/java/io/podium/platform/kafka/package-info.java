/** Reaching Kafka, and creating and checking a namespace's topics. */
@NullMarked
package io.podium.platform.kafka;

import org.jspecify.annotations.NullMarked;
