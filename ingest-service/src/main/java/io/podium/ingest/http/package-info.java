/** Connects {@code POST /v1/views} to the web server. */
@NullMarked
package io.podium.ingest.http;

import org.jspecify.annotations.NullMarked;
