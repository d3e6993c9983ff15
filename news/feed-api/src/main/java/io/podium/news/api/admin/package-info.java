/** The routes that take the admin token. */
@NullMarked
package io.podium.news.api.admin;

import org.jspecify.annotations.NullMarked;
