package io.podium.counter.merge;

import static io.podium.counter.tally.LogTime.DAY;
import static io.podium.counter.tally.LogTime.HOUR;
import static io.podium.counter.tally.LogTime.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.proto.CounterProto.ListChange;
import io.podium.core.proto.CounterProto.PartialReport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PartitionReportsTest {
    private static final long MIDNIGHT = 20_000 * DAY;

    private final PartitionReports source = new PartitionReports();
    private long sequence;

    @Test
    void aPartitionThatRacesAheadStillHoldsMidnightAndItsLatestHours() {
        long lastHour = MIDNIGHT + 23 * HOUR;
        long lastMinute = lastHour + 59 * MINUTE;
        LongStream.rangeClosed(0, 23).forEach(hour -> report(MIDNIGHT + hour * HOUR));
        LongStream.rangeClosed(1, 59).forEach(minute -> report(lastHour + minute * MINUTE));
        report(lastMinute + 5000);

        assertThat(source.instants()).hasSize(64).contains(MIDNIGHT, lastHour, lastMinute + 5000);
    }

    @Test
    void aWholeMinuteOutlastsTheEpochsAfterIt() {
        long minute = MIDNIGHT + MINUTE;
        LongStream.range(0, 100).forEach(epoch -> report(minute + epoch * 500));

        assertThat(source.instants()).hasSize(64).contains(minute, minute + 49_000, minute + 49_500);
    }

    @Test
    void aRoundThatIsFoldedAwayLosesNoChange() {
        LongStream.range(0, 100).forEach(epoch -> report(MIDNIGHT + 1 + epoch));

        assertThat(source.takeUpTo(MIDNIGHT + 100).stream()
                        .flatMap(round -> round.parts().stream())
                        .mapToLong(part -> part.getLists(0).getViews(0))
                        .sum())
                .isEqualTo(100);
    }

    private void report(long toMillis) {
        source.take(PartialReport.newBuilder()
                .setToMillis(toMillis)
                .setReset(sequence == 0)
                .setSequence(sequence++)
                .addLists(ListChange.newBuilder().addNumbers(7).addViews(1))
                .setLast(true)
                .build());
    }
}
