/** Reading requests and writing answers. */
@NullMarked
package io.podium.news.api.http;

import org.jspecify.annotations.NullMarked;
