/** The settings and beans of every news service. */
@NullMarked
package io.podium.news.common;

import org.jspecify.annotations.NullMarked;
