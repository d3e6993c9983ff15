/** Ids, addresses and plain text. */
@NullMarked
package io.podium.news.common.text;

import org.jspecify.annotations.NullMarked;
