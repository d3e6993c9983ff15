/** The words that every part of Podium shares: videos, views, countries and windows. */
@NullMarked
package io.podium.core;

import org.jspecify.annotations.NullMarked;
