/** The ingest service: its settings and its one Spring configuration. */
@NullMarked
package io.podium.ingest;

import org.jspecify.annotations.NullMarked;
