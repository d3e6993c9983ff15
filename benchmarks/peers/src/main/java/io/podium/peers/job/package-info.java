/** The jobs. Each is a process of its own, so that its CPU time is its own. */
@NullMarked
package io.podium.peers.job;

import org.jspecify.annotations.NullMarked;
