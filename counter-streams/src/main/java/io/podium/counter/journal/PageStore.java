package io.podium.counter.journal;

import io.podium.core.Country;
import io.podium.core.proto.CounterProto.BucketsMark;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.PageWriter;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;

/** The {@code buckets} store. Pages are appended, never merged into; only taking views out rewrites one. */
public final class PageStore {
    private static final byte[] MARK = {'p'};

    private final ByteStore store;
    private final Cells scratch = new Cells(Country.NUMBERS);
    private long nextPage;
    private long rewrites;
    private BucketsMark mark;

    public PageStore(ByteStore store, Progress saved) {
        this.store = store;
        this.nextPage = saved.getNextPage();
        this.rewrites = saved.getPageRewrites();
        this.mark = markOf(store);
    }

    /** Takes a progress that has its two instants. */
    public void saveTo(Progress.Builder progress) {
        progress.setNextPage(nextPage).setPageRewrites(rewrites);
        if (progress.getAppliedMillis() != mark.getAppliedMillis() || rewrites != mark.getRewrites()) {
            mark = BucketsMark.newBuilder()
                    .setAppliedMillis(progress.getAppliedMillis())
                    .setTargetMillis(progress.getTargetMillis())
                    .setEndPage(
                            progress.getAppliedMillis() == progress.getTargetMillis() ? nextPage : mark.getEndPage())
                    .setRewrites(rewrites)
                    .build();
            store.put(MARK, mark.toByteArray());
        }
    }

    /** A query cannot go by the progress, because a commit reaches each store at another moment. */
    public static BucketsMark markOf(ByteReader buckets) {
        return ByteStore.parse(BucketsMark.parser(), buckets.get(MARK));
    }

    /** Pages are numbered in the order of their writing. */
    public long nextPage() {
        return nextPage;
    }

    /** A number that nothing else has had, for whatever needs one in its key. */
    long takeNumber() {
        return nextPage++;
    }

    public static Page parse(ByteStore.Item item) {
        return ByteStore.parse(Page.parser(), item.value());
    }

    public void append(byte kind, long timeMillis, int shard, byte level, byte[] value) {
        store.put(PageKeys.key(kind, timeMillis, shard, level, nextPage++), value);
    }

    /** Adds a tally by country to the bucket that holds its time. Late views touch many minutes, with few videos each. */
    void append(byte kind, PageDate date, byte level, Tally tally) {
        long bucket = LogTime.floor(date.timeMillis(), kind == PageKeys.HOUR ? LogTime.HOUR : LogTime.MINUTE);
        PageWriter.pack(
                tally,
                scratch,
                date.timeMillis(),
                tally.videoCount() < Shards.COUNT ? hash -> PageKeys.MIXED : Shards::of,
                (page, shard) -> append(
                        kind,
                        bucket,
                        shard,
                        level,
                        (date.rollup() ? page.toBuilder().setRollup(true).build() : page).toByteArray()));
    }

    /** Moves a minute's page to its hour's bucket. It keeps its number, since it holds nothing new. */
    void moveToHour(ByteStore.Item item) {
        byte[] key = item.key();
        long hour = LogTime.floor(PageKeys.time(key), LogTime.HOUR);
        store.put(
                PageKeys.key(PageKeys.HOUR, hour, PageKeys.shard(key), PageKeys.RAW, PageKeys.number(key)),
                item.value());
        delete(key);
    }

    public ByteReader reader() {
        return store;
    }

    public ByteStore.Scan scan(byte[] from, byte[] to) {
        return store.scan(from, to);
    }

    public void replace(ByteStore.Item item) {
        rewrites += item.key()[0] == PageKeys.INBOX ? 0 : 1;
        store.put(item.key(), item.value());
    }

    public void delete(byte[] key) {
        rewrites += key[0] == PageKeys.INBOX ? 0 : 1;
        store.delete(key);
    }
}
