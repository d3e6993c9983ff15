/** Counts the raw views again, and holds the result against the deltas and the served lists. */
@NullMarked
package io.podium.reconcile.recount;

import org.jspecify.annotations.NullMarked;
