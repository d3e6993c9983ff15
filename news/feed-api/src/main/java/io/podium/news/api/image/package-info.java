/** Articles' pictures, in a few widths. */
@NullMarked
package io.podium.news.api.image;

import org.jspecify.annotations.NullMarked;
