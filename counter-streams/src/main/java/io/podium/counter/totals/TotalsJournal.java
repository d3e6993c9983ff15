package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes to the totals that their stored records lack: for each shard, numbered pages keyed as in {@link Changes}.
 *
 * <p>A record says which entries it includes, so it may be written at any time, and replaying an entry twice cannot
 * happen. A <em>checkpoint</em> writes every record of one shard that is behind, then a mark, and then deletes the shard's
 * entries. Readers rely on that order.
 */
public final class TotalsJournal {

    private final ByteStore store;
    private final List<LongArrayList> entries =
            Stream.generate(LongArrayList::new).limit(Shards.COUNT).toList();
    private final long[] bytes = new long[Shards.COUNT];
    private long position;

    TotalsJournal(ByteStore store) {
        this.store = store;
    }

    /** The number of the next entry. It is right once every shard has been {@link #replay replayed}. */
    long position() {
        return position;
    }

    long bytes(int shard) {
        return bytes[shard];
    }

    void append(Page page, int shard) {
        byte[] value = page.toByteArray();
        store.put(TotalsKeys.journal(shard, position), value);
        entries.get(shard).add(position++);
        bytes[shard] += value.length;
    }

    /** Ends a checkpoint whose records have been written, and returns its mark. */
    long truncate(int shard) {
        position++;
        store.put(
                TotalsKeys.checkpoint(shard),
                ByteBuffer.allocate(Long.BYTES).putLong(position).array());
        entries.get(shard).forEach(entry -> store.delete(TotalsKeys.journal(shard, entry)));
        entries.get(shard).clear();
        bytes[shard] = 0;
        return position;
    }

    /** After a start: every video of the shard that has entries, with those applied. */
    Map<VideoId, ActiveVideo> replay(int shard, long checkpoint, Function<VideoId, byte @Nullable []> records) {
        List<ByteStore.Item> items = entriesOf(store, shard, checkpoint);
        position = Math.max(position, checkpoint);
        for (ByteStore.Item item : items) {
            long entry = TotalsKeys.journalPosition(item.key());
            entries.get(shard).add(entry);
            bytes[shard] += item.value().length;
            position = Math.max(position, entry + 1);
        }
        return replay(items, video -> ByteStore.parse(VideoTotals.parser(), records.apply(video)));
    }

    /** The totals of these videos of one shard, from a store that others may be committing to meanwhile. */
    public static List<VideoTotals> read(ByteReader store, List<VideoId> videos) {
        int shard = Shards.of(videos.get(0).hash());
        while (true) {
            long checkpoint = checkpointOf(store, shard);
            Map<VideoId, VideoTotals> stored = new HashMap<>();
            videos.forEach(
                    video -> stored.put(video, ByteStore.parse(VideoTotals.parser(), store.get(TotalsKeys.of(video)))));
            List<ByteStore.Item> items = entriesOf(store, shard, checkpoint);
            if (checkpointOf(store, shard) == checkpoint) {
                replay(items, stored::get)
                        .forEach((video, active) ->
                                stored.put(video, active.toTotals().build()));
                return videos.stream().map(stored::get).toList();
            }
        }
    }

    /** The shard's videos whose records are behind or missing, in a store that does not change. */
    public static Map<VideoId, VideoTotals> behind(ByteReader store, int shard) {
        Map<VideoId, VideoTotals> behind = new HashMap<>();
        replay(
                        entriesOf(store, shard, checkpointOf(store, shard)),
                        video -> ByteStore.parse(VideoTotals.parser(), store.get(TotalsKeys.of(video))))
                .forEach((video, active) -> behind.put(video, active.toTotals().build()));
        return behind;
    }

    /** The keys of the shard's videos that have entries. Any that has no record yet is among them. */
    public static NavigableSet<byte[]> keysOf(ByteReader store, int shard) {
        Tally videos = new Tally();
        entriesOf(store, shard, checkpointOf(store, shard))
                .forEach(item -> Pages.addTo(videos, ByteStore.parse(Page.parser(), item.value()), 0, 1));
        NavigableSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
        IntStream.range(0, videos.videoCount()).forEach(video -> keys.add(TotalsKeys.of(videos.video(video))));
        return keys;
    }

    /** Videos for which {@code stored} gives null are passed over. */
    private static Map<VideoId, ActiveVideo> replay(
            List<ByteStore.Item> items, Function<VideoId, @Nullable VideoTotals> stored) {
        Tally missed = new Tally();
        List<@Nullable VideoTotals> records = new ArrayList<>();
        for (ByteStore.Item item : items) {
            Pages.addTo(missed, ByteStore.parse(Page.parser(), item.value()), 0, 1, video -> {
                if (video == records.size()) {
                    records.add(stored.apply(missed.video(video)));
                }
                VideoTotals record = records.get(video);
                return record != null && record.getJournalPosition() <= TotalsKeys.journalPosition(item.key());
            });
        }
        Map<VideoId, ActiveVideo> replayed = new HashMap<>();
        if (missed.cellCount() > 0) {
            CountChanges changes = new CountChanges();
            missed.forEach(new Cells(Changes.KEY_SPACE), (video, cells) -> {
                if (cells.size() > 0) {
                    ActiveVideo active =
                            new ActiveVideo(missed.video(video), Objects.requireNonNull(records.get(video)));
                    changes.add(cells);
                    active.apply(changes, (country, window, before, after) -> {});
                    replayed.put(missed.video(video), active);
                }
            });
        }
        return replayed;
    }

    static long checkpointOf(ByteReader store, int shard) {
        byte[] mark = store.get(TotalsKeys.checkpoint(shard));
        return mark == null ? 0 : ByteBuffer.wrap(mark).getLong();
    }

    private static List<ByteStore.Item> entriesOf(ByteReader store, int shard, long checkpoint) {
        List<ByteStore.Item> items = new ArrayList<>();
        try (ByteStore.Scan scan =
                store.scan(TotalsKeys.journal(shard, checkpoint), TotalsKeys.journal(shard + 1, 0))) {
            scan.forEachRemaining(items::add);
        }
        return items;
    }
}
