package io.podium.counter.ledger;

import io.podium.core.Country;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Shelf;
import io.podium.counter.tally.Tally;

/** The {@code buckets} store. Pages are appended, never merged into; only a void rewrites one. */
final class PageStore {
    private final Shelf shelf;
    private final Progress.Builder progress;
    private final Cells scratch = new Cells(Country.NUMBERS);

    PageStore(Shelf shelf, Progress.Builder progress) {
        this.shelf = shelf;
        this.progress = progress;
    }

    static Page parse(Shelf.Item item) {
        return Shelf.parse(Page.parser(), item.value());
    }

    void append(byte kind, long timeMillis, int shard, byte level, byte[] value) {
        long number = progress.getNextPage();
        progress.setNextPage(number + 1);
        shelf.put(PageKeys.key(kind, timeMillis, shard, level, number), value);
    }

    /** Adds a tally by country to a bucket. */
    void append(byte kind, long timeMillis, byte level, Tally tally) {
        Pages.pack(
                tally,
                scratch,
                timeMillis,
                PageKeys::shardOf,
                (page, shard) -> append(kind, timeMillis, shard, level, page.toByteArray()));
    }

    Shelf.Scan scan(byte[] from, byte[] to) {
        return shelf.scan(from, to);
    }

    void replace(Shelf.Item item) {
        shelf.put(item.key(), item.value());
    }

    void delete(byte[] key) {
        shelf.delete(key);
    }
}
