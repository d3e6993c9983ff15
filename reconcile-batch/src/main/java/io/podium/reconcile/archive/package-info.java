/** Copies Kafka's topics to Parquet, each record once. */
@NullMarked
package io.podium.reconcile.archive;

import org.jspecify.annotations.NullMarked;
