/** The podium command. */
@NullMarked
package io.podium.cli;

import org.jspecify.annotations.NullMarked;
