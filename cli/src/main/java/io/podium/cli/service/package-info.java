/** The commands that start one service each. */
@NullMarked
package io.podium.cli.service;

import org.jspecify.annotations.NullMarked;
