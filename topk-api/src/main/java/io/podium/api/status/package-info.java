/** How far behind the lists are, and why. */
@NullMarked
package io.podium.api.status;

import org.jspecify.annotations.NullMarked;
