package io.podium.counter.journal;

import io.podium.core.Country;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.PageWriter;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;

/** The {@code buckets} store. Pages are appended, never merged into; only a void rewrites one. */
public final class PageStore {
    private final ByteStore store;
    private final Cells scratch = new Cells(Country.NUMBERS);

    private long nextPage;

    public PageStore(ByteStore store, Progress saved) {
        this.store = store;
        this.nextPage = saved.getNextPage();
    }

    public void saveTo(Progress.Builder progress) {
        progress.setNextPage(nextPage);
    }

    /** Pages are numbered in the order of their writing. */
    public long nextPage() {
        return nextPage;
    }

    public static Page parse(ByteStore.Item item) {
        return ByteStore.parse(Page.parser(), item.value());
    }

    public void append(byte kind, long timeMillis, int shard, byte level, byte[] value) {
        store.put(PageKeys.key(kind, timeMillis, shard, level, nextPage++), value);
    }

    /** Adds a tally by country to the bucket that holds this time. Late views touch many minutes, with few videos each. */
    public void append(byte kind, long timeMillis, byte level, Tally tally) {
        long bucket = LogTime.floor(timeMillis, kind == PageKeys.HOUR ? LogTime.HOUR : LogTime.MINUTE);
        PageWriter.pack(
                tally,
                scratch,
                timeMillis,
                tally.videoCount() < Shards.COUNT ? hash -> PageKeys.MIXED : Shards::of,
                (page, shard) -> append(kind, bucket, shard, level, page.toByteArray()));
    }

    public ByteStore.Scan scan(byte[] from, byte[] to) {
        return store.scan(from, to);
    }

    public void replace(ByteStore.Item item) {
        store.put(item.key(), item.value());
    }

    public void delete(byte[] key) {
        store.delete(key);
    }
}
