/** Titles and links, which the counter keeps and the read routes add to their answers. */
@NullMarked
package io.podium.api.details;

import org.jspecify.annotations.NullMarked;
