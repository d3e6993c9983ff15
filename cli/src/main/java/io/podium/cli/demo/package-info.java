/** Synthetic traffic. */
@NullMarked
package io.podium.cli.demo;

import org.jspecify.annotations.NullMarked;
