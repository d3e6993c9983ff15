/** Where the counter leaves its lists for the read API: Redis, or this process. */
@NullMarked
package io.podium.platform.lists;

import org.jspecify.annotations.NullMarked;
