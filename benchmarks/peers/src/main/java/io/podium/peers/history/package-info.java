/** The benchmark of history and of past charts. */
@NullMarked
package io.podium.peers.history;

import org.jspecify.annotations.NullMarked;
