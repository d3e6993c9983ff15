/** Starts the Spark job in a JVM of its own, since its libraries clash with the services'. */
@NullMarked
package io.podium.cli.reconcile;

import org.jspecify.annotations.NullMarked;
