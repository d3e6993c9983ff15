package io.podium.counter.merge;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.PartialReport;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.Rules;
import io.podium.counter.tally.UnreadableRecordException;
import java.util.List;

/** The mergers of the windows that share one partition of {@code partials}. */
public record Mergers(List<Merger> all) {
    public static Mergers of(int partition, Rules rules, SharedIds ids, CounterMetrics metrics) {
        return new Mergers(Window.EVERY.stream()
                .filter(window -> window.mergePartition() == partition)
                .map(window -> new Merger(window, rules, ids, metrics))
                .toList());
    }

    /**
     * Takes one record of {@code partials}.
     *
     * @throws UnreadableRecordException if the value is unreadable
     */
    public void receive(byte[] value) {
        PartialReport report = UnreadableRecordException.parse(() -> parse(value));
        of(report.getWindow()).receive(report);
    }

    private PartialReport parse(byte[] value) {
        try {
            PartialReport report = PartialReport.parseFrom(value);
            of(report.getWindow()).check(report);
            return report;
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The record is not a PartialReport", e);
        }
    }

    /** Takes a window's number. */
    public Merger of(int window) {
        return all.stream()
                .filter(merger -> merger.window().number() == window)
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("The record is a malformed PartialReport"));
    }
}
