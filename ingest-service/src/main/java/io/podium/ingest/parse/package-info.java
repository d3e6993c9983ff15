/** Turns the bytes of a request into views that are not yet checked. */
@NullMarked
package io.podium.ingest.parse;

import org.jspecify.annotations.NullMarked;
