/** Backups: each task freezes its stores at one instant of log time, and queries read them out a page at a time. */
@NullMarked
package io.podium.counter.backup;

import org.jspecify.annotations.NullMarked;
