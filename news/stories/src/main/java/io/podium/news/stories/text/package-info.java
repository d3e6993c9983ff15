/** Turns a title and a lead into weighted terms. */
@NullMarked
package io.podium.news.stories.text;

import org.jspecify.annotations.NullMarked;
