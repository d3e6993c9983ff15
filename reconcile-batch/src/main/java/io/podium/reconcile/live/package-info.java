/** Talks to the running Podium: reads its current lists, and sends it corrections. */
@NullMarked
package io.podium.reconcile.live;

import org.jspecify.annotations.NullMarked;
