package io.podium.transfer.plan;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.transfer.sort.ExternalSort;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The part of a log without sessions that release 0.1.0 imported, which may be empty.
 *
 * <p>That release made a row's session from the sum of the hashes of <em>all</em> rows, and from the row's rank by video
 * hash and content. So such a row can be recognised only by guessing the whole log of that day. A log grows at one end,
 * which leaves few guesses: its first, its last or its oldest n rows, for every n. Each guess is tested by looking up
 * one row, under the session that it would have had.
 */
final class Format1Log {
    private static final Hasher64 HASH = Hashing.xxh3_64();
    private static final List<ToLongFunction<LogRow>> ORDERS_OF_GROWTH =
            List.of(LogRow::line, row -> -row.line(), row -> row.view().viewedAtMillis());

    /** The first {@code size} rows in some order, of which {@code last} is the encoded last. */
    @SuppressWarnings("ArrayRecordComponent") // Guesses are compared by size only.
    private record Guess(ToLongFunction<LogRow> order, long size, byte[] last, long hashSum) {}

    private final ImportOptions options;
    private Guess longest = new Guess(LogRow::line, 0, new byte[0], 0);

    private Format1Log(ImportOptions options) {
        this.options = options;
    }

    static Format1Log findIn(ExternalSort rows, ImportHistory history, ImportOptions options) {
        Format1Log log = new Format1Log(options);
        HistoryLookup lookup = new HistoryLookup(history);
        for (ToLongFunction<LogRow> order : ORDERS_OF_GROWTH) {
            try (ExternalSort sorted = ImportPlan.newSort(options)) {
                rows.forEach(record -> {
                    LogRow row = LogRow.decode(record, 0);
                    sorted.add(row.encode(order.applyAsLong(row)));
                });
                sorted.forEach(log.new Guesser(order, lookup));
            }
        }
        lookup.flush();
        return log;
    }

    boolean contains(LogRow row) {
        return Arrays.compareUnsigned(row.encode(longest.order().applyAsLong(row)), longest.last()) <= 0;
    }

    /** Visits the rows that it contains, each with the session that it was given. */
    void forEach(ExternalSort rows, ObjLongConsumer<LogRow> visitor) {
        try (ExternalSort ranked = ImportPlan.newSort(options)) {
            rows.forEach(record -> {
                LogRow row = LogRow.decode(record, 0);
                if (contains(row)) {
                    ranked.add(rankKey(row));
                }
            });
            long[] rank = {0};
            ranked.forEach(record ->
                    visitor.accept(LogRow.decode(record, 1), HASH.hashLongLongToLong(longest.hashSum(), rank[0]++)));
        }
    }

    private static byte[] rankKey(LogRow row) {
        return row.encode(row.view().video().hash());
    }

    /** Makes a guess for each row that it is given. It looks up the first row, which every guess contains. */
    private final class Guesser implements Consumer<byte[]> {
        private final ToLongFunction<LogRow> order;
        private final HistoryLookup lookup;
        private @Nullable LogRow first;
        private long rankOfFirst;
        private long size;
        private long hashSum;

        Guesser(ToLongFunction<LogRow> order, HistoryLookup lookup) {
            this.order = order;
            this.lookup = lookup;
        }

        @Override
        public void accept(byte[] record) {
            LogRow row = LogRow.decode(record, 1);
            first = first == null ? row : first;
            rankOfFirst += Arrays.compareUnsigned(rankKey(row), rankKey(first)) < 0 ? 1 : 0;
            hashSum += HASH.hashBytesToLong(record, Long.BYTES, record.length - Long.BYTES - LogRow.TAIL_BYTES);
            Guess guess = new Guess(order, ++size, record, hashSum);
            lookup.ask(first.inSession(HASH.hashLongLongToLong(hashSum, rankOfFirst)), isKnown -> {
                if (isKnown && guess.size() > longest.size()) {
                    longest = guess;
                }
            });
        }
    }
}
