/** The crawler service: it fetches the sources that are due, and logs their new articles to Kafka. */
@NullMarked
package io.podium.news.crawler;

import org.jspecify.annotations.NullMarked;
