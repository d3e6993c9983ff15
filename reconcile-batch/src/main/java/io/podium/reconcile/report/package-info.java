/** What a run tells people and Prometheus. */
@NullMarked
package io.podium.reconcile.report;

import org.jspecify.annotations.NullMarked;
