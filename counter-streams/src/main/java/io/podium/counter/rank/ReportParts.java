package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.ListChange;
import io.podium.core.proto.CounterProto.PartialReport;
import java.util.ArrayList;
import java.util.List;

/** Cuts one window's report into parts that each fit in a record. There is at least one. */
final class ReportParts {
    /** A part ends once it may have reached this size. One more list adds at most 64 KiB. */
    private static final int PART_BYTES = 128 << 10;

    private static final int MAX_ENTRY_BYTES = 14;

    private final List<PartialReport.Builder> parts = new ArrayList<>(List.of(PartialReport.newBuilder()));
    private int bytes;

    void name(int number, VideoId video) {
        partFor(MAX_ENTRY_BYTES + video.length()).addNamedNumbers(number).addNamedIds(video.toByteString());
    }

    void list(ListChange.Builder change, SparseCounts changes) {
        for (int i = 0; i < changes.size(); i++) {
            change.addNumbers(changes.number(i)).addViews(changes.count(i));
        }

        ListChange built = change.build();
        partFor(MAX_ENTRY_BYTES + built.getSerializedSize()).addLists(built);
    }

    private PartialReport.Builder partFor(int moreBytes) {
        if (bytes >= PART_BYTES) {
            parts.add(PartialReport.newBuilder());
            bytes = 0;
        }
        bytes += moreBytes;
        return parts.get(parts.size() - 1);
    }

    List<PartialReport.Builder> parts() {
        return parts;
    }
}
