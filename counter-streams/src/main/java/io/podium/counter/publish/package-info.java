/** Writes merged lists to the list store. */
@NullMarked
package io.podium.counter.publish;

import org.jspecify.annotations.NullMarked;
