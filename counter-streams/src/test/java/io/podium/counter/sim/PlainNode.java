package io.podium.counter.sim;

import io.podium.core.Window;
import io.podium.counter.dedupe.ViewReader;
import io.podium.counter.ledger.Ledger;
import io.podium.counter.merge.Merger;

/** The algorithms without Kafka Streams. It does one slice a tick, so it can be restarted between any two slices. */
public final class PlainNode implements Node {
    public final MapShelf repeats = new MapShelf();
    public final MapShelf totals = new MapShelf();
    public final MapShelf buckets = new MapShelf();
    public final MapShelf leaders = new MapShelf();

    private final int number;
    private final Simulation world;
    private ViewReader reader;
    private Ledger ledger;
    private Merger merger;
    private long viewOffset;
    private long deltaOffset;

    public PlainNode(int number, Simulation world) {
        this.number = number;
        this.world = world;
        start();
    }

    private void start() {
        reader = new ViewReader(number, world.rules(), repeats, world.metrics());
        ledger = new Ledger(
                number,
                world.rules(),
                new Ledger.Shelves(totals, buckets, leaders),
                world.metrics(),
                report -> world.sendReport(report.getWindow(), report.toByteArray()));
        merger = new Merger(Window.ofNumber(number % Window.COUNT), world.rules(), world.metrics());
    }

    /** Commits, and then forgets everything that is not on a shelf. */
    public void restart() {
        commit();
        start();
    }

    private void commit() {
        reader.drain((delta, owner) -> world.sendDelta(owner, delta.toByteArray()));
    }

    @Override
    public void view(byte[] record, long logTimeMillis) {
        reader.read(viewOffset++, logTimeMillis, world.nowMillis(), record);
    }

    @Override
    public void delta(byte[] record) {
        ledger.receive(deltaOffset++, world.nowMillis(), record);
    }

    @Override
    public void report(byte[] record) {
        merger.receive(world.nowMillis(), record);
    }

    @Override
    public boolean tick(long nowMillis) {
        commit();
        boolean worked = ledger.step(nowMillis) || ledger.maintain();
        world.accept(merger.merge(nowMillis));
        merger.drainRequests((request, source) -> world.sendDelta(source, request.toByteArray()));
        return worked;
    }

    @Override
    public void close() {}
}
