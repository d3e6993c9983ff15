/** When a source, and a domain, may be asked again. */
@NullMarked
package io.podium.news.crawler.pace;

import org.jspecify.annotations.NullMarked;
