/** What a site says of its videos: the rules for labels, and changes to a video's details. */
@NullMarked
package io.podium.core.catalogue;

import org.jspecify.annotations.NullMarked;
