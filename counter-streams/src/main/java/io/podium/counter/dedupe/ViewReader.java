package io.podium.counter.dedupe;

import io.podium.core.View;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.CounterProto.ReadPosition;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.EpochsClosed;
import io.podium.core.proto.DeltasProto.Origin;
import io.podium.core.proto.DeltasProto.Stamp;
import io.podium.counter.CounterMetrics;
import io.podium.counter.Rules;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Shelf;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tier 1 for one partition of {@code views}. It works in memory, so {@link #drain} must run inside the transaction that
 * commits the offsets of what was read.
 *
 * <p>The partition's clock is the greatest log time read so far. Kafka stamps records in order, so no later record can
 * belong to an epoch that ended at or before the clock, and those epochs are closed. A view's own time moves nothing.
 */
public final class ViewReader {
    private static final Logger LOG = LoggerFactory.getLogger(ViewReader.class);
    private static final byte[] POSITION = {'p'};
    private static final int MAX_BUFFERED_VIEWS = 1 << 18;
    /** Each becomes a record for every owner, and all must be sent before the transaction times out. */
    private static final int MAX_BUFFERED_EPOCHS = 64;

    private static final int MAX_BUFFERED_COMMAND_BYTES = 2 << 20;

    private final int partition;
    private final Partitioner partitioner;
    private final long epochMillis;
    private final Shelf shelf;
    private final CounterMetrics metrics;
    private final RepeatTable repeats;
    private final Combiner combiner;
    private final ImportedViews imported;
    private final Combiner importCombiner;
    private final CommandBuffer commands;
    private final ReadPosition.Builder position;

    public ViewReader(int partition, Rules rules, Shelf shelf, CounterMetrics metrics) {
        this.partition = partition;
        this.partitioner = rules.partitioner();
        this.epochMillis = rules.epochMillis();
        this.shelf = shelf;
        this.metrics = metrics;
        this.repeats = new RepeatTable(shelf, rules.repeatMemoryMillis(), rules.repeatCapacity(), metrics::forgotEarly);
        this.combiner = new Combiner(partition, partitioner);
        this.imported = new ImportedViews(shelf);
        this.importCombiner = new Combiner(partition, partitioner, Origin.ORIGIN_IMPORT);
        this.commands = new CommandBuffer(partitioner);
        this.position = Shelf.parse(ReadPosition.parser(), shelf.get(POSITION)).toBuilder();
    }

    /**
     * Reads one record.
     *
     * @throws IllegalArgumentException if the value is unreadable; the record is then passed over
     */
    public void read(long offset, long logTimeMillis, long nowMillis, byte[] value) {
        // Kafka forgets an idle group's offsets, and then starts again from the beginning. The state does not forget.
        if (offset < position.getNextOffset()) {
            metrics.alreadyCounted();
            return;
        }
        if (offset > position.getNextOffset()) {
            reportGap(offset);
        }
        position.setNextOffset(offset + 1);
        long clockMillis = advanceClock(logTimeMillis, nowMillis);
        long epochEndMillis = LogTime.end(clockMillis, epochMillis);

        ViewBatches.Batch batch = ViewBatches.parse(value);
        countLive(batch.views(), clockMillis, epochEndMillis);
        for (View view : batch.imported()) {
            boolean counts = imported.admit(view);
            if (counts) {
                importCombiner.enterEpoch(epochEndMillis);
                importCombiner.add(view, Math.min(view.viewedAtMillis(), clockMillis));
            }
            metrics.imported(counts);
        }
        batch.commands().forEach(command -> commands.add(epochEndMillis, command));
    }

    private void countLive(List<View> views, long clockMillis, long epochEndMillis) {
        combiner.enterEpoch(epochEndMillis);
        repeats.prefetch(views);
        int counted = 0;
        for (View view : views) {
            long viewedAtMillis = Math.min(view.viewedAtMillis(), clockMillis);
            if (viewedAtMillis + LogTime.MAX_SKEW < view.viewedAtMillis()) {
                metrics.clamped();
            }
            if (repeats.admit(view, viewedAtMillis)) {
                combiner.add(view, viewedAtMillis);
                counted++;
            }
        }
        metrics.read(partition, counted, views.size() - counted);
    }

    private long advanceClock(long logTimeMillis, long nowMillis) {
        long believedMillis = Math.min(logTimeMillis, nowMillis + LogTime.MAX_SKEW);
        if (believedMillis < logTimeMillis) {
            metrics.clamped();
        }
        long clockMillis = Math.max(position.getLogTimeMillis(), believedMillis);
        position.setLogTimeMillis(clockMillis);
        repeats.advanceTo(clockMillis);
        return clockMillis;
    }

    private void reportGap(long offset) {
        metrics.lost(offset - position.getNextOffset());
        LOG.error(
                "VIEWS WERE LOST: Kafka deleted offsets {} to {} of views partition {} before they were counted."
                        + " Lists lack those views. Raise the topic's retention.ms above the longest outage.",
                position.getNextOffset(),
                offset - 1,
                partition);
    }

    /**
     * Whether the next commit should come now: the latest epoch has ended, or the buffer is at its limit. The epochs of a
     * backlog share commits, since a transaction for each would be slower than the clock.
     */
    public boolean wantsCommit(long nowMillis) {
        boolean isLatest = nowMillis < closedUntilMillis() + epochMillis;
        return (isLatest && closedUntilMillis() > position.getClosedUntilMillis())
                || combiner.epochs() >= MAX_BUFFERED_EPOCHS
                || combiner.size() + importCombiner.size() >= MAX_BUFFERED_VIEWS
                || commands.bytes() >= MAX_BUFFERED_COMMAND_BYTES;
    }

    /** Saves the state, sends the counts, and then tells every owner which epochs are closed. */
    public void drain(ObjIntConsumer<Delta> sink) {
        ObjIntConsumer<Delta> out = (delta, owner) -> sink.accept(stamped(delta, owner), owner);
        combiner.drain(out);
        importCombiner.drain(out);
        commands.drain(out);
        if (closedUntilMillis() > position.getClosedUntilMillis()) {
            position.setClosedUntilMillis(closedUntilMillis());
            Delta closed = Delta.newBuilder()
                    .setClosed(EpochsClosed.newBuilder().setSource(partition).setUntilMillis(closedUntilMillis()))
                    .build();
            for (int owner = 0; owner < partitioner.partitions(); owner++) {
                out.accept(closed, owner);
            }
        }
        repeats.save();
        shelf.put(POSITION, position.build().toByteArray());
    }

    private Delta stamped(Delta delta, int owner) {
        while (position.getSentCount() <= owner) {
            position.addSent(0);
        }
        long sent = position.getSent(owner);
        position.setSent(owner, delta.hasClosed() ? sent : sent + 1);
        return delta.toBuilder()
                .setStamp(Stamp.newBuilder().setSource(partition).setSentBefore(sent))
                .build();
    }

    private long closedUntilMillis() {
        return LogTime.floor(position.getLogTimeMillis(), epochMillis);
    }
}
