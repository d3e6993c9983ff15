package io.podium.platform.kafka.internals;

import java.io.IOException;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.storage.internals.log.LogSegment;
import org.apache.kafka.storage.internals.log.UnifiedLog;

/** Syncs the records of one log of a broker in this process, and not its indexes. */
public final class SegmentSync {
    private final UnifiedLog log;

    /** The first offset of the segment that was being written at the last sync. */
    private volatile long syncedSegment = -1;

    public SegmentSync(UnifiedLog log) {
        this.log = log;
    }

    /** Returns once every record that the log holds is on the disk. */
    public void sync() throws IOException {
        long active = log.activeSegment().baseOffset();
        long from = syncedSegment < 0 ? Math.min(active, log.recoveryPoint()) : syncedSegment;
        for (LogSegment segment : log.logSegments(Math.min(from, active), Long.MAX_VALUE)) {
            if (segment.size() > 0) {
                segment.log().channel().force(false);
            }
        }
        if (active != syncedSegment && log.size() > 0) {
            Utils.flushDirIfExists(log.dir().toPath());
            syncedSegment = active;
        }
    }
}
