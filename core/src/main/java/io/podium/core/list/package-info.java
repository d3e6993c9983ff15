/** Top lists, and the store through which the counter hands them to the read API. */
@NullMarked
package io.podium.core.list;

import org.jspecify.annotations.NullMarked;
