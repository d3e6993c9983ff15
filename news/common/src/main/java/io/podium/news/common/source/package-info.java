/** Sources and topics, in the database and in files. */
@NullMarked
package io.podium.news.common.source;

import org.jspecify.annotations.NullMarked;
