/** The admin routes that write: details, hiding, voids and imports. */
@NullMarked
package io.podium.ingest.admin;

import org.jspecify.annotations.NullMarked;
