/** Fetches sources. */
@NullMarked
package io.podium.news.crawler.poll;

import org.jspecify.annotations.NullMarked;
