/** The chart page and the scripts that other sites load. */
@NullMarked
package io.podium.api.web;

import org.jspecify.annotations.NullMarked;
