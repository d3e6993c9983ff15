/** The commands of news, and its made-up sources for the demo. */
@NullMarked
package io.podium.cli.news;

import org.jspecify.annotations.NullMarked;
