/** Keeps the clusterer and the database in step. */
@NullMarked
package io.podium.news.stories.keep;

import org.jspecify.annotations.NullMarked;
