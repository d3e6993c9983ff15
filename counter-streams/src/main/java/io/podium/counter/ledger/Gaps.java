package io.podium.counter.ledger;

import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.counter.CounterMetrics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports the records of {@code deltas} that tier 1 sent and this partition never got. */
final class Gaps {
    private static final Logger LOG = LoggerFactory.getLogger(Gaps.class);

    private final int partition;
    private final Progress.Builder progress;
    private final CounterMetrics metrics;

    Gaps(int partition, Progress.Builder progress, CounterMetrics metrics) {
        this.partition = partition;
        this.progress = progress;
        this.metrics = metrics;
    }

    /** Every source closes an epoch every few seconds, so a gap shows even when no views follow it. */
    void check(Delta delta) {
        if (!delta.hasStamp()) {
            return;
        }
        int source = delta.getStamp().getSource();
        while (progress.getReceivedCount() <= source) {
            progress.addReceived(0);
        }
        long sentBefore = delta.getStamp().getSentBefore();
        long missing = sentBefore - progress.getReceived(source);
        if (missing > 0) {
            metrics.lost(missing);
            LOG.error(
                    "VIEWS WERE LOST: Kafka deleted {} records of deltas partition {}, sent by views partition {},"
                            + " before they were applied. Lists lack their views."
                            + " Raise the topic's retention.ms above the longest outage.",
                    missing,
                    partition,
                    source);
        }
        progress.setReceived(source, delta.hasClosed() ? sentBefore : sentBefore + 1);
    }
}
