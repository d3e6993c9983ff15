/** The feed API: the public feeds, the personal feed, clicks, images, the admin routes and the page. */
@NullMarked
package io.podium.news.api;

import org.jspecify.annotations.NullMarked;
