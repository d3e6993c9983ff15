/** Requests to addresses that strangers choose, under guards. */
@NullMarked
package io.podium.news.common.fetch;

import org.jspecify.annotations.NullMarked;
