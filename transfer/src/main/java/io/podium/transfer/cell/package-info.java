/** Reads values as people and spreadsheets write them. */
@NullMarked
package io.podium.transfer.cell;

import org.jspecify.annotations.NullMarked;
