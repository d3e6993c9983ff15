/** Decides which articles report the same event. It knows nothing of Kafka or the database. */
@NullMarked
package io.podium.news.stories.group;

import org.jspecify.annotations.NullMarked;
