/** Reads CSV, TSV and JSON Lines into rows of known fields. */
@NullMarked
package io.podium.transfer.read;

import org.jspecify.annotations.NullMarked;
