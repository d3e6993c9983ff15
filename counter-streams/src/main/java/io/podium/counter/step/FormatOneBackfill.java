package io.podium.counter.step;

import com.google.protobuf.ByteString;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.BackfillPosition;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.counter.history.DayChanges;
import io.podium.counter.history.DayHistory;
import io.podium.counter.journal.Horizon;
import io.podium.counter.journal.PageKeys;
import io.podium.counter.journal.PageRange;
import io.podium.counter.totals.Changes;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Format 1 had no {@code 7d} and no days. This adds both up from the buckets that it left, before the first step. It goes
 * a shard at a time, so that each block of days is written only a few times.
 */
final class FormatOneBackfill {
    private static final Logger LOG = LoggerFactory.getLogger(FormatOneBackfill.class);
    private static final int BYTES_PER_VIDEO = 64;
    private static final int SHARDS_PER_LOG_LINE = 16;

    private final int partition;
    private final Projections projections;
    private @Nullable BackfillPosition position;

    FormatOneBackfill(int partition, Projections projections, Progress saved) {
        this.partition = partition;
        this.projections = projections;
        this.position = isPending(saved) ? saved.getBackfill() : null;
    }

    static boolean isPending(Progress saved) {
        return saved.hasBackfill() || (!saved.hasDays() && saved.getTargetMillis() > 0);
    }

    boolean isPending() {
        return position != null;
    }

    void saveTo(Progress.Builder progress) {
        Optional.ofNullable(position).ifPresent(progress::setBackfill);
    }

    /** Does one slice. The horizon is the same for all of them. */
    void work(Horizon horizon) {
        BackfillPosition at = Objects.requireNonNull(position);
        DayHistory history = projections.history();
        history.startAt(horizon.from(Window.MONTH));
        projections.expiry().startWeekAt(horizon);
        BitSet shard = new BitSet();
        shard.set(at.getShard());
        Changes week = new Changes(projections.sliceVideos());
        DayChanges days = new DayChanges();
        byte[] next = new PageRange(0, Long.MAX_VALUE, shard)
                .walk(
                        projections.pages().reader(),
                        at.getCursor().toByteArray(),
                        (long) BYTES_PER_VIDEO * projections.sliceVideos(),
                        (key, page) -> {
                            days.add(page, history.dayOf(page.getTimeMillis()), 1);
                            if (page.getTimeMillis() >= horizon.from(Window.WEEK)) {
                                week.add(page, Changes.bit(Window.WEEK));
                            }
                        });
        projections.totals().apply(week);
        history.apply(days);
        if (next != null) {
            position = at.toBuilder().setCursor(ByteString.copyFrom(next)).build();
            return;
        }
        position = at.getShard() == PageKeys.MIXED
                ? null
                : BackfillPosition.newBuilder().setShard(at.getShard() + 1).build();
        if (at.getShard() % SHARDS_PER_LOG_LINE == 0) {
            LOG.info(
                    "Upgrading partition {}: {}% of its buckets are in 7d and in the history",
                    partition, 100 * at.getShard() / PageKeys.MIXED);
        }
    }
}
