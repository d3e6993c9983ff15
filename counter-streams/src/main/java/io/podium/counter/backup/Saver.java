package io.podium.counter.backup;

import io.podium.core.proto.CounterProto.Coverage;

/** Turns one task's frozen stores into a backup's chunks, a little at a time. */
public interface Saver extends AutoCloseable {
    /** Does a bounded amount of work, and says whether there is more. */
    boolean advance(ChunkWriter out);

    /** How much it has done, from 0 to 1, roughly. */
    float done();

    /** Which days the task knows. */
    Coverage coverage();

    @Override
    void close();
}
