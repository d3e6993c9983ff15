/** Turns flags and variables into a running Spring context, and stops it again. */
@NullMarked
package io.podium.cli.launch;

import org.jspecify.annotations.NullMarked;
