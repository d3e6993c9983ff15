/** Clicks, on their way to the counter. */
@NullMarked
package io.podium.news.api.click;

import org.jspecify.annotations.NullMarked;
