/** The commands that need the admin token. */
@NullMarked
package io.podium.cli.admin;

import org.jspecify.annotations.NullMarked;
