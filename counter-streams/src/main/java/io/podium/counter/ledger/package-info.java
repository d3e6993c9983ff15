/** Tier 2: buckets and rolling totals for the videos that one partition owns. */
@NullMarked
package io.podium.counter.ledger;

import org.jspecify.annotations.NullMarked;
