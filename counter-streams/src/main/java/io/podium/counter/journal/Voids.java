package io.podium.counter.journal;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.log.Commands;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.SavedVoid;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.core.proto.ViewsProto.VoidedViews;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Takes a video's views out of the buckets in a span, and keeps them so that they can be put back.
 *
 * <p>What a void reaches depends on which buckets exist, so it is applied in a step that ends with its own epoch, whatever
 * the schedule.
 *
 * <p>A view stays out for as long as any void that covers it stands, though only the first of those has removed it. So an
 * undo passes such a view on to another void, and puts back only the rest. That is why the order of undos does not matter.
 */
public final class Voids {
    private record Cell(long timeMillis, int country) {}

    private final VoidRecords records;
    private final PageStore pages;
    private final PageRemoval removal;

    /** The hour of the last look that found nothing to delete. */
    private long tidyHour;

    public Voids(ByteStore store, PageStore pages, PageRemoval removal) {
        this.records = new VoidRecords(store);
        this.pages = pages;
        this.removal = removal;
    }

    /** The void as applied at this instant, with its span widened to the buckets that it overlaps, and no views yet. */
    public static VoidRecord.Builder reach(VoidSpan span, long atMillis) {
        long dayStart = Window.DAY.fromMillis(atMillis);
        long first = Math.max(span.getFromMillis(), Window.MONTH.fromMillis(atMillis));
        long last = Math.min(span.getToMillis(), atMillis) - 1;
        long fromMillis = LogTime.floor(first, first >= dayStart ? LogTime.MINUTE : LogTime.HOUR);
        long toMillis = last >= dayStart
                ? LogTime.end(last, LogTime.MINUTE)
                : Math.min(LogTime.end(last, LogTime.HOUR), dayStart);
        return VoidRecord.newBuilder()
                .setSpan(span)
                .setAtMillis(atMillis)
                .setFromMillis(fromMillis)
                .setToMillis(last < first ? fromMillis : toMillis);
    }

    /** Does one slice of a void, and says whether it is finished. */
    public boolean apply(VideoId video, VoidSpan span, Postings postings) {
        long atMillis = postings.horizon().toMillis();
        VoidRecord record = records.stored(
                reach(span, atMillis).setVideoId(video.toByteString()).build());
        if (record.getUndoneAtMillis() != 0) {
            record = record.toBuilder().clearUndoneAtMillis().clearViews().build();
        }
        Map<Cell, Long> taken = new HashMap<>();
        boolean done = removal.takeSome(
                new PageRemoval.Target(
                        video, record.getFromMillis(), record.getToMillis(), country -> covers(span, country), false),
                (timeMillis, country, views) -> taken.merge(new Cell(timeMillis, country), views, Long::sum));
        taken.forEach((cell, views) -> postings.change(video, cell.timeMillis(), cell.country(), -views));
        keep(record, atMillis, taken);
        return done;
    }

    private static boolean covers(VoidSpan span, int country) {
        return span.getCountry() == Country.WORLD.number() || span.getCountry() == country;
    }

    private void keep(VoidRecord record, long takenAtMillis, Map<Cell, Long> cells) {
        for (Iterator<Map.Entry<Cell, Long>> left = cells.entrySet().iterator(); left.hasNext(); ) {
            VoidedViews.Builder part = VoidedViews.newBuilder().setTakenAtMillis(takenAtMillis);
            while (left.hasNext() && part.getViewsCount() < Commands.MAX_CELLS) {
                Map.Entry<Cell, Long> cell = left.next();
                part.addTimesMillis(cell.getKey().timeMillis())
                        .addCountries(cell.getKey().country())
                        .addViews(cell.getValue());
            }
            records.putPart(record, pages.takeNumber(), part.build());
        }
        long views = cells.values().stream().mapToLong(Long::longValue).sum();
        records.put(record.toBuilder().setViews(record.getViews() + views).build());
    }

    /** Does one slice of an undo, and says whether it is finished. */
    public boolean undo(VoidId id, Postings postings) {
        long atMillis = postings.horizon().toMillis();
        Map<Boolean, List<VoidRecord>> standing = VoidRecords.of(id.video(), records.store()).stream()
                .filter(record -> record.getUndoneAtMillis() == 0
                        && record.getAtMillis() >= atMillis - Commands.UNDO_PERIOD.toMillis())
                .collect(Collectors.partitioningBy(record -> VoidId.of(record).equals(id)));
        List<VoidRecord> own = standing.getOrDefault(true, List.of());
        for (VoidRecord record : own) {
            for (ByteStore.Item part : VoidRecords.partsOf(record, 1, records.store())) {
                putBack(
                        id.video(),
                        ByteStore.parse(VoidedViews.parser(), part.value()),
                        standing.getOrDefault(false, List.of()),
                        postings);
                records.store().delete(part.key());
                return false;
            }
        }
        own.forEach(record ->
                records.put(record.toBuilder().setUndoneAtMillis(atMillis).build()));
        return true;
    }

    private void putBack(VideoId video, VoidedViews part, List<VoidRecord> others, Postings postings) {
        Map<VoidRecord, Map<Cell, Long>> passedOn = new HashMap<>();
        for (int i = 0; i < part.getViewsCount(); i++) {
            Cell cell = new Cell(part.getTimesMillis(i), part.getCountries(i));
            long views = part.getViews(i);
            others.stream()
                    .filter(other -> other.getAtMillis() >= part.getTakenAtMillis()
                            && cell.timeMillis() >= other.getFromMillis()
                            && cell.timeMillis() < other.getToMillis()
                            && covers(other.getSpan(), cell.country()))
                    .findFirst()
                    .ifPresentOrElse(
                            other -> passedOn.computeIfAbsent(other, unused -> new HashMap<>())
                                    .put(cell, views),
                            () -> postings.add(video, cell.timeMillis(), cell.country(), views));
        }
        passedOn.forEach((other, cells) -> keep(other, part.getTakenAtMillis(), cells));
    }

    public void restore(SavedVoid saved) {
        if (saved.hasViews()) {
            records.putPart(saved.getRecord(), pages.takeNumber(), saved.getViews());
        } else {
            records.put(saved.getRecord());
        }
    }

    void forget(VideoId video) {
        VoidRecords.of(video, records.store()).forEach(records::delete);
    }

    /** Deletes some of what can no longer be put back, and says whether there was any. */
    public boolean tidy(Horizon horizon) {
        long hour = horizon.settledMillis() / LogTime.HOUR;
        boolean deleted = hour != tidyHour
                && records.deletePartsBefore(horizon.settledMillis() - Commands.UNDO_PERIOD.toMillis());
        tidyHour = deleted ? tidyHour : hour;
        return deleted;
    }
}
