/** Reads separated values, JSON, workbooks and access logs into rows of known fields. */
@NullMarked
package io.podium.transfer.read;

import org.jspecify.annotations.NullMarked;
