package io.podium.counter.query;

import io.podium.core.VideoId;
import io.podium.core.log.VoidId;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.VoidsQuestion;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.counter.journal.VoidRecords;
import io.podium.counter.tally.ByteReader;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lists voids a page at a time, the latest first. A void that was applied several times is one entry. */
public final class VoidPages {
    private static final int PAGE_VOIDS = 500;
    private static final Comparator<VoidRecord> LATEST_FIRST = Comparator.comparingLong(VoidRecord::getAtMillis)
            .thenComparingLong(record -> VoidId.of(record).number())
            .reversed();

    private VoidPages() {}

    /** One partition's part of a page. */
    public static Answer read(VoidsQuestion question, ByteReader store) {
        Map<VoidId, VoidRecord> voids = new HashMap<>();
        // A void's applications come in the order of their times.
        Consumer<VoidRecord> gather = record -> voids.merge(VoidId.of(record), record, VoidPages::both);
        if (question.getVideoId().isEmpty()) {
            VoidRecords.forEach(store, gather);
        } else {
            VoidRecords.of(VideoId.ofUtf8(question.getVideoId()), store).forEach(gather);
        }
        voids.entrySet()
                .removeIf(entry ->
                        !isWanted(entry.getKey().number(), entry.getValue().getAtMillis(), question));
        return page(voids.values().stream(), false);
    }

    private static VoidRecord both(VoidRecord earlier, VoidRecord later) {
        return earlier.getUndoneAtMillis() != later.getUndoneAtMillis()
                ? later
                : later.toBuilder()
                        .setViews(earlier.getViews() + later.getViews())
                        .setToMillis(Math.max(earlier.getToMillis(), later.getToMillis()))
                        .build();
    }

    private static boolean isWanted(long number, long atMillis, VoidsQuestion question) {
        return (question.getNumber() == 0 || question.getNumber() == number)
                && (question.getBeforeMillis() == 0
                        || atMillis < question.getBeforeMillis()
                        || (atMillis == question.getBeforeMillis() && number < question.getBeforeNumber()));
    }

    static Answer join(List<Answer> parts) {
        return page(
                parts.stream().flatMap(part -> part.getVoidsList().stream()),
                parts.stream().anyMatch(Answer::getMore));
    }

    private static Answer page(Stream<VoidRecord> voids, boolean more) {
        List<VoidRecord> first =
                voids.sorted(LATEST_FIRST).limit(PAGE_VOIDS + 1L).toList();
        return Answer.newBuilder()
                .addAllVoids(first.subList(0, Math.min(PAGE_VOIDS, first.size())))
                .setMore(more || first.size() > PAGE_VOIDS)
                .build();
    }
}
