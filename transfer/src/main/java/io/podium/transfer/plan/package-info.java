/** Checks a whole file, and turns it into what is to be loaded. */
@NullMarked
package io.podium.transfer.plan;

import org.jspecify.annotations.NullMarked;
