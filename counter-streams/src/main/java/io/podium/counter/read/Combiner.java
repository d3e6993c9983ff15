package io.podium.counter.read;

import io.podium.core.Country;
import io.podium.core.View;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewColumns;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.Origin;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.PageWriter;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;

/** Sums counted views per (epoch, minute, video, country) in memory, and drains them as a few packed records. */
public final class Combiner {
    private static final int RECORD_OVERHEAD_BYTES = 64;
    private static final int PAGE_OVERHEAD_BYTES = 4;

    private final int source;
    private final Origin origin;
    private final Partitioner partitioner;
    private final Cells scratch = new Cells(Country.NUMBERS);
    private final Map<Long, Long2ObjectMap<Tally>> minutesByEpoch = new TreeMap<>();

    private Long2ObjectMap<Tally> minutes = new Long2ObjectOpenHashMap<>();
    private final List<Runnable> unsummed = new ArrayList<>();
    private int size;

    public Combiner(int source, Partitioner partitioner) {
        this(source, partitioner, Origin.ORIGIN_VIEW);
    }

    Combiner(int source, Partitioner partitioner, Origin origin) {
        this.origin = origin;
        this.source = source;
        this.partitioner = partitioner;
    }

    /** Names the epoch of the views that follow. Call it again after a drain. */
    public void enterEpoch(long epochEndMillis) {
        minutes = minutesByEpoch.computeIfAbsent(epochEndMillis, unused -> new Long2ObjectOpenHashMap<>());
    }

    public void add(View view, long viewedAtMillis) {
        Tally tally = tallyAt(viewedAtMillis, minutes);
        tally.add(tally.indexOf(view.video()), view.country().number(), 1);
        size++;
    }

    /**
     * Adds the views that have a time here, and passes over those with a negative one. They are summed only at the drain: the
     * records of many partitions come in turns, and each would find its tally gone from the processor's cache.
     */
    public void add(ViewColumns views, long[] viewedAtMillis) {
        Long2ObjectMap<Tally> epoch = minutes;
        unsummed.add(() -> sum(views, viewedAtMillis, epoch));
        size += views.size();
    }

    private static void sum(ViewColumns views, long[] viewedAtMillis, Long2ObjectMap<Tally> epoch) {
        for (int i = 0; i < views.size(); i++) {
            if (viewedAtMillis[i] >= 0) {
                Tally tally = tallyAt(viewedAtMillis[i], epoch);
                int video = tally.indexOf(views.ids(), views.idStart(i), views.idEnd(i), views.videoHash(i));
                tally.add(video, views.country(i).number(), 1);
            }
        }
    }

    private static Tally tallyAt(long viewedAtMillis, Long2ObjectMap<Tally> epoch) {
        return epoch.computeIfAbsent(LogTime.floor(viewedAtMillis, LogTime.MINUTE), unused -> new Tally());
    }

    /** The views added since the last drain. */
    public int size() {
        return size;
    }

    /** The epochs entered since the last drain. */
    int epochs() {
        return minutesByEpoch.size();
    }

    /** Hands over each record with the partition of {@code deltas} that it is for. */
    public void drain(ObjIntConsumer<Delta> out) {
        unsummed.forEach(Runnable::run);
        unsummed.clear();
        minutesByEpoch.forEach((epochEndMillis, tallies) -> {
            Map<Integer, List<Page>> pagesByOwner = new TreeMap<>();
            for (Long2ObjectMap.Entry<Tally> minute : tallies.long2ObjectEntrySet()) {
                PageWriter.pack(
                        minute.getValue(),
                        scratch,
                        minute.getLongKey(),
                        partitioner::ownerOf,
                        (page, owner) -> pagesByOwner
                                .computeIfAbsent(owner, unused -> new ArrayList<>())
                                .add(page));
            }
            pagesByOwner.forEach((owner, pages) -> send(epochEndMillis, pages, owner, out));
        });
        minutesByEpoch.clear();
        minutes.clear();
        size = 0;
    }

    private void send(long epochEndMillis, List<Page> pages, int owner, ObjIntConsumer<Delta> out) {
        Counts.Builder counts =
                Counts.newBuilder().setSource(source).setOrigin(origin).setEpochEndMillis(epochEndMillis);
        int bytes = RECORD_OVERHEAD_BYTES;
        for (Page page : pages) {
            int pageBytes = page.getSerializedSize() + PAGE_OVERHEAD_BYTES;
            if (bytes + pageBytes > Pages.MAX_RECORD_BYTES) {
                out.accept(Delta.newBuilder().setCounts(counts).build(), owner);
                counts.clearPages();
                bytes = RECORD_OVERHEAD_BYTES;
            }
            counts.addPages(page);
            bytes += pageBytes;
        }
        out.accept(Delta.newBuilder().setCounts(counts).build(), owner);
    }
}
