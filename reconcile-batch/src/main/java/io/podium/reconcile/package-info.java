/** The job: archives, recounts each day that is due, reports and corrects. */
@NullMarked
package io.podium.reconcile;

import org.jspecify.annotations.NullMarked;
