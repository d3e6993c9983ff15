package io.podium.reconcile.archive;

import static org.apache.spark.sql.functions.col;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;

/** Reads back the lists that the counter kept at the end of a day. */
public final class KeptLists {
    private KeptLists() {}

    /** Each list's earliest version from midnight on. There is none if the counter kept none within the hour. */
    public static List<TopKList> closing(LocalDate day, ParquetArchive archive, long closedUntilMillis)
            throws IOException {
        Map<ListKey, TopKList> earliest = new LinkedHashMap<>();
        archive
                .read(ArchiveTable.LISTS, day, day.plusDays(1))
                .where(col("to").between(Days.end(day), Math.min(Days.end(day) + Days.HOUR, closedUntilMillis)))
                .collectAsList()
                .stream()
                // A clock that is ahead makes the counter keep lists for midnights that have not come.
                .filter(row -> row.isNullAt(5) || !archive.state().inGap(row.getLong(5)))
                .map(KeptLists::list)
                .forEach(list -> earliest.merge(list.key(), list, (a, b) -> b.to().isBefore(a.to()) ? b : a));
        return List.copyOf(earliest.values());
    }

    private static TopKList list(Row row) {
        List<String> ids = row.getList(3);
        List<Long> views = row.getList(4);
        Ranking.Builder ranking = new Ranking.Builder(ids.size());
        for (int i = 0; i < ids.size(); i++) {
            ranking.add(VideoId.of(ids.get(i)), views.get(i));
        }
        ListKey key = new ListKey(
                Window.parse(row.getString(0)).orElseThrow(),
                Country.parse(row.getString(1)).orElse(Country.WORLD),
                ListFilter.ofCategory(row.isNullAt(6) ? "" : row.getString(6)));
        Instant to = Instant.ofEpochMilli(row.getLong(2));
        return new TopKList(key, to, to, ranking.build(), List.of());
    }
}
