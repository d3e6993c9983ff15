/** All of Podium in one process, with its data folder and its own broker. */
@NullMarked
package io.podium.cli.run;

import org.jspecify.annotations.NullMarked;
