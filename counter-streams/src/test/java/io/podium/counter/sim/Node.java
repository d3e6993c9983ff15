package io.podium.counter.sim;

/** One partition number's tasks in a {@link Simulation}: tier 1, tier 2, and the merges of that partition of {@code partials}. */
public interface Node extends AutoCloseable {
    void view(byte[] record, long logTimeMillis);

    void delta(byte[] record);

    void report(byte[] record);

    /** Lets the tasks work at this wall-clock time, and says whether they are known to have more to do. */
    boolean tick(long nowMillis);

    @Override
    void close();
}
