/** The race: it feeds the same views to the counter and to its peers, and charges each its CPU time. */
@NullMarked
package io.podium.peers;

import org.jspecify.annotations.NullMarked;
