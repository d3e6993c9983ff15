/** The settings and beans that every Spring service starts from. */
@NullMarked
package io.podium.platform;

import org.jspecify.annotations.NullMarked;
