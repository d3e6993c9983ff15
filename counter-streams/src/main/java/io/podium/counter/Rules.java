package io.podium.counter;

import io.podium.core.log.Partitioner;

/**
 * What the counting algorithms need from the settings.
 *
 * @param k the length of a list
 * @param depth how many entries of a list each partition sends, unless the merge asks for all {@code k}
 * @param sliceVideos roughly how many videos' totals tier 2 touches between two chances to commit
 * @param knownVideosOnly whether lists leave out the videos that have no details
 */
public record Rules(
        Partitioner partitioner,
        long epochMillis,
        long repeatMemoryMillis,
        int repeatCapacity,
        int k,
        int depth,
        int sliceVideos,
        boolean knownVideosOnly) {

    /** A partition owns about {@code k / partitions} of a list's videos; it is very rare to own twice that and 32 more. */
    public static int usualDepth(int k, int partitions) {
        return Math.min(k, 2 * k / partitions + 32);
    }
}
