/** What the chart page needs beyond its own files. */
@NullMarked
package io.podium.api.page;

import org.jspecify.annotations.NullMarked;
