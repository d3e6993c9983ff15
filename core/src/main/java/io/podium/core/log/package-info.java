/** How views are laid out in Kafka: topic names, partitioning and the record format. */
@NullMarked
package io.podium.core.log;

import org.jspecify.annotations.NullMarked;
