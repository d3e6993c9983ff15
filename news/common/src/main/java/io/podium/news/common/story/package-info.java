/** Articles and stories in the database, and how hot a story is. */
@NullMarked
package io.podium.news.common.story;

import org.jspecify.annotations.NullMarked;
