/** The counter: its settings, its metrics and the object that runs it. */
@NullMarked
package io.podium.counter;

import org.jspecify.annotations.NullMarked;
