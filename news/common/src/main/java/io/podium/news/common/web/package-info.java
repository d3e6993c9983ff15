/** What the routes of the news services share. */
@NullMarked
package io.podium.news.common.web;

import org.jspecify.annotations.NullMarked;
