/** The admin routes that only read. */
@NullMarked
package io.podium.api.admin;

import org.jspecify.annotations.NullMarked;
