/** Serving lists: the newest copy of each, and the bytes made from it. */
@NullMarked
package io.podium.api.lists;

import org.jspecify.annotations.NullMarked;
