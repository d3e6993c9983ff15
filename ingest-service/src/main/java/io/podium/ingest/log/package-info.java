/** Writes views to Kafka. */
@NullMarked
package io.podium.ingest.log;

import org.jspecify.annotations.NullMarked;
