/** What all instances of the API share: Redis, or this process's memory. */
@NullMarked
package io.podium.news.api.share;

import org.jspecify.annotations.NullMarked;
