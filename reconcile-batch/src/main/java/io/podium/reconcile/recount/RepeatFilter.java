package io.podium.reconcile.recount;

import static org.apache.spark.sql.functions.col;

import io.podium.core.RepeatRule;
import io.podium.reconcile.archive.Days;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableSet;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Applies the repeat rule to rows that are sorted by session, video and log order, and passes on the views that count.
 *
 * <p>Only one (session, video) is in memory at a time, and the work is spread by both, so a viral video crowds no task.
 */
final class RepeatFilter implements Iterator<Row> {
    private static final StructType COUNTED =
            StructType.fromDDL("video_id string, country string, minute long, logged_at long, source int");

    private final Iterator<Row> sorted;
    private final long fromMillis;
    private final NavigableSet<Long> countedTimes = new TreeSet<>();
    private final Map<Long, Long> lastDayOfPlayback = new TreeMap<>();
    private long session;
    private String video = "";
    private @Nullable Row next;

    private RepeatFilter(Iterator<Row> sorted, long fromMillis) {
        this.sorted = sorted;
        this.fromMillis = fromMillis;
    }

    /** The live views logged from {@code fromMillis} on that count. Earlier ones serve as originals only. */
    static Dataset<Row> drop(Dataset<Row> views, long fromMillis) {
        return views.where("not imported")
                .selectExpr(
                        "session",
                        "video_id",
                        "least(viewed_at, logged_at) as viewed_at",
                        "logged_at",
                        "country",
                        "offset",
                        "position",
                        "partition",
                        "playback")
                .repartition(col("session"), col("video_id"))
                .sortWithinPartitions("session", "video_id", "offset", "position")
                .mapPartitions(
                        (MapPartitionsFunction<Row, Row>) rows -> new RepeatFilter(rows, fromMillis),
                        Encoders.row(COUNTED));
    }

    @Override
    public boolean hasNext() {
        while (next == null && sorted.hasNext()) {
            Row view = sorted.next();
            if (view.getLong(0) != session || !view.getString(1).equals(video)) {
                session = view.getLong(0);
                video = view.getString(1);
                countedTimes.clear();
                lastDayOfPlayback.clear();
            }
            long viewedAt = view.getLong(2);
            if (isFirstOfPlayback(view)
                    && !isRepeatOf(countedTimes.floor(viewedAt), viewedAt)
                    && !isRepeatOf(countedTimes.ceiling(viewedAt), viewedAt)) {
                countedTimes.add(viewedAt);
                if (view.getLong(3) >= fromMillis) {
                    next = RowFactory.create(
                            video,
                            view.getString(4),
                            viewedAt - viewedAt % Days.MINUTE,
                            view.getLong(3),
                            view.getInt(7));
                }
            }
        }
        return next != null;
    }

    private boolean isFirstOfPlayback(Row view) {
        long day = RepeatRule.playbackDay(view.getLong(3));
        Long lastDay = view.isNullAt(8) ? null : lastDayOfPlayback.put(view.getLong(8), day);
        return lastDay == null || day - lastDay > RepeatRule.PLAYBACK_DAYS;
    }

    private static boolean isRepeatOf(@Nullable Long countedAt, long viewedAt) {
        return countedAt != null && RepeatRule.isRepeat(viewedAt - countedAt);
    }

    @Override
    public Row next() {
        Row counted = hasNext() ? next : null;
        if (counted == null) {
            throw new NoSuchElementException();
        }
        next = null;
        return counted;
    }
}
