/** Moves data in and out of Podium as files. */
@NullMarked
package io.podium.transfer;

import org.jspecify.annotations.NullMarked;
