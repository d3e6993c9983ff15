/** The connection to the database. */
@NullMarked
package io.podium.news.common.db;

import org.jspecify.annotations.NullMarked;
