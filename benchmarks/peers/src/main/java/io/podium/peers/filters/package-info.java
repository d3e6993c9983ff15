/** The benchmark of filtered lists: a made-up catalogue, readers of many lists, and what they cost. */
@NullMarked
package io.podium.peers.filters;

import org.jspecify.annotations.NullMarked;
