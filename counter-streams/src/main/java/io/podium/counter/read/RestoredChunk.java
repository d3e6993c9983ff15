package io.podium.counter.read;

import io.podium.core.Country;
import io.podium.core.log.Partitioner;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.Remembered;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.Origin;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.PageWriter;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;

/** A chunk of a backup, as tier 1 hands it on. */
record RestoredChunk(BackupChunk chunk) {
    /** Throws an {@link IllegalArgumentException} if a page is malformed. */
    RestoredChunk {
        for (List<Page> pages : List.of(chunk.getTotalsList(), chunk.getBucketsList())) {
            if (!pages.stream()
                    .allMatch(page -> page.getTimeMillis() >= 0 && Pages.isWellFormed(page, Long.MIN_VALUE))) {
                throw new IllegalArgumentException("The record is a malformed BackupChunk");
            }
        }
    }

    /** Splits its pages by their videos' owners. One from a clock that was ahead of this one is dated now. */
    void sendPages(Counts.Builder template, Partitioner partitioner, ObjIntConsumer<Delta> out) {
        send(
                chunk.getTotalsList(),
                template.setOrigin(Origin.ORIGIN_RESTORED_TOTALS).build(),
                partitioner,
                out);
        send(
                chunk.getBucketsList(),
                template.setOrigin(Origin.ORIGIN_RESTORED_BUCKETS).build(),
                partitioner,
                out);
    }

    private static void send(List<Page> pages, Counts template, Partitioner partitioner, ObjIntConsumer<Delta> out) {
        Map<Integer, Counts.Builder> byOwner = new TreeMap<>();
        Cells scratch = new Cells(Country.NUMBERS);
        for (Page page : pages) {
            Tally tally = new Tally();
            Pages.addTo(tally, page, 0, 1);
            long minute =
                    LogTime.floor(Math.min(page.getTimeMillis(), template.getEpochEndMillis() - 1), LogTime.MINUTE);
            PageWriter.pack(
                    tally,
                    scratch,
                    minute,
                    partitioner::ownerOf,
                    (own, owner) -> byOwner.computeIfAbsent(owner, unused -> template.toBuilder())
                            .addPages(
                                    page.getRollup()
                                            ? own.toBuilder().setRollup(true).build()
                                            : own));
        }
        byOwner.forEach((owner, counts) ->
                out.accept(Delta.newBuilder().setCounts(counts).build(), owner));
    }

    void remember(RepeatMemory live, PlaybackMemory playbacks, ImportedViews imported) {
        Remembered views = chunk.getRemembered();
        FingerprintRuns.ViewVisitor memory = switch (views.getKind()) {
            case LIVE_VIEWS -> live::restore;
            case LIVE_PLAYBACKS -> playbacks::note;
            case IMPORTED_VIEWS -> imported::remember;
            default -> (playback, never) -> imported.isFirstOfPlayback(playback);
        };
        long millis = 0;
        for (int i = 0; i < views.getFingerprintsCount(); i++) {
            millis += views.getTimeSteps(i);
            memory.visit(views.getFingerprints(i), millis);
        }
    }
}
