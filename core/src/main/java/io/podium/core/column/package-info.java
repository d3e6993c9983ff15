/** What {@code --column} and {@code --where} mean, for files and for a site's own topic alike. */
@NullMarked
package io.podium.core.column;

import org.jspecify.annotations.NullMarked;
