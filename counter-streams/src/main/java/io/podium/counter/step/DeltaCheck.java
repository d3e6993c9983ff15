package io.podium.counter.step;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.WantedList;
import io.podium.core.log.Commands;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.EpochsClosed;
import io.podium.core.proto.DeltasProto.Incident;
import io.podium.core.proto.DeltasProto.ListRequest;
import io.podium.core.proto.DeltasProto.Origin;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import java.util.stream.LongStream;

/**
 * Reads a record of {@code deltas}. What passes is stored, so anything that would fail later must be refused here. No
 * clock has a say, because a wrong one would condemn the counter's own records.
 */
final class DeltaCheck {
    private static final int MAX_DETAIL_CHARACTERS = 1000;
    /** Thousands of years, and far from overflowing. */
    private static final long MAX_MILLIS = 1L << 48;

    private DeltaCheck() {}

    /** Throws an {@link IllegalArgumentException} if tier 1 or the merge could not have written the record. */
    static Delta parse(byte[] value, int partitions) {
        Delta delta;
        try {
            delta = Delta.parseFrom(value);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The record is not a Delta", e);
        }
        boolean valid = value.length <= Pages.MAX_RECORD_BYTES
                && isBelow(delta.getStamp().getSource(), partitions)
                && switch (delta.getKindCase()) {
                    case COUNTS -> isValid(delta.getCounts(), partitions);
                    case CLOSED -> isValid(delta.getClosed(), partitions);
                    case REQUEST -> isValid(delta.getRequest());
                    case COMMANDS, MISSED -> true;
                    case INCIDENT ->
                        delta.getIncident().getKind() != Incident.Kind.UNRECOGNIZED
                                && delta.getIncident().getDetail().length() <= MAX_DETAIL_CHARACTERS;
                    case KIND_NOT_SET -> false;
                };
        if (!valid) {
            throw new IllegalArgumentException("The record is a malformed Delta");
        }
        delta.getCommands().getCommandsList().forEach(Commands::check);
        return delta;
    }

    private static boolean isValid(Counts counts, int partitions) {
        boolean restored = counts.getOrigin() == Origin.ORIGIN_RESTORED_BUCKETS
                || counts.getOrigin() == Origin.ORIGIN_RESTORED_TOTALS;
        for (Page page : counts.getPagesList()) {
            long minute = page.getTimeMillis();
            if (minute < 0
                    || minute >= counts.getEpochEndMillis()
                    || minute % LogTime.MINUTE != 0
                    || !(restored
                            ? Pages.isWellFormed(page, Long.MIN_VALUE)
                            : Pages.isWellFormed(page, 1) && !page.getRollup())) {
                return false;
            }
        }
        return isBelow(counts.getSource(), partitions);
    }

    private static boolean isValid(EpochsClosed closed, int partitions) {
        return isBelow(closed.getSource(), partitions)
                && (closed.getSetBackByMillis() == 0 || closed.getUntilMillis() >= LogTime.EARLIEST)
                && LongStream.of(closed.getUntilMillis(), closed.getSettledMillis(), closed.getSetBackByMillis())
                        .allMatch(millis -> millis >= 0 && millis < MAX_MILLIS);
    }

    private static boolean isValid(ListRequest request) {
        return isBelow(request.getWindow(), Window.COUNT)
                && request.getStartList().stream()
                        .map(WantedList::fromProto)
                        .allMatch(wanted -> wanted.key().window().number() == request.getWindow())
                && request.getDeepenCountriesList().stream().allMatch(country -> isBelow(country, Country.NUMBERS));
    }

    private static boolean isBelow(int value, int limit) {
        return value >= 0 && value < limit;
    }
}
