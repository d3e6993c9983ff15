/** The read API: lists, per-video counts, status and the API description. */
@NullMarked
package io.podium.api;

import org.jspecify.annotations.NullMarked;
