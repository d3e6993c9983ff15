/** The admin routes that more than one service serves. */
@NullMarked
package io.podium.platform.admin;

import org.jspecify.annotations.NullMarked;
