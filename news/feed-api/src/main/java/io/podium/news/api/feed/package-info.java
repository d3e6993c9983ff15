/** The public feeds. They keep their last version through any outage. */
@NullMarked
package io.podium.news.api.feed;

import org.jspecify.annotations.NullMarked;
