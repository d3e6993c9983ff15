/** Who is signed in, what they follow and have read, and what they are shown. */
@NullMarked
package io.podium.news.api.reader;

import org.jspecify.annotations.NullMarked;
