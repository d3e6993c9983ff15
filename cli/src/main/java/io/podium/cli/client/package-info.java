/** The commands that talk to a running Podium over HTTP. They load no Spring, so they start fast. */
@NullMarked
package io.podium.cli.client;

import org.jspecify.annotations.NullMarked;
