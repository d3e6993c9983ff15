/** Takes views from a site's own Kafka topic. */
@NullMarked
package io.podium.ingest.source;

import org.jspecify.annotations.NullMarked;
