/** Decides which of a request's views count, and accounts for all of them. */
@NullMarked
package io.podium.ingest.admit;

import org.jspecify.annotations.NullMarked;
