/** Runs the clusterer over a file, and scores it against labels. */
@NullMarked
package io.podium.news.stories.trial;

import org.jspecify.annotations.NullMarked;
