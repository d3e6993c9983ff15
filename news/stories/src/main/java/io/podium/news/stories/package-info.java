/** The stories service: it reads articles from Kafka, groups them, and keeps the stories in the database. */
@NullMarked
package io.podium.news.stories;

import org.jspecify.annotations.NullMarked;
