package io.podium.reconcile.recount;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.udf;

import io.podium.core.Window;
import io.podium.core.list.TopKList;
import io.podium.reconcile.archive.ArchiveTable;
import io.podium.reconcile.archive.Days;
import io.podium.reconcile.archive.DeltaLosses;
import io.podium.reconcile.archive.ParquetArchive;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.storage.StorageLevel;

/**
 * One day's recount beside what the counter was told, in one table of cells.
 *
 * <p>A cell is a video, a country, a minute of viewing time and a slot of log time. Slots end wherever an answer can change:
 * at midnights, voids, erasures and the lists' instants. So a cell lies wholly before or after each of those. Its columns are
 * {@code at} (the slot's end), {@code day}, {@code removed} (by a void or an erasure that still stands), and four counts: {@code recounted} from the raw views,
 * {@code streamed} and {@code imported} from the deltas, and {@code corrected} from earlier corrections.
 */
public final class DayRecount implements AutoCloseable {
    /** Of compressed Parquet. The number of tasks grows with the day, so a task's memory does not. */
    private static final long TASK_BYTES = 16 << 20;

    /** The day's views that count, and the sums of the differences in each direction. */
    public record DayTotals(long views, long missing, long surplus) {
        public long differing() {
            return missing + surplus;
        }
    }

    /** The counter lacks {@code views} in this minute, or has too many if that is negative. */
    public record Difference(String videoId, String country, long minuteMillis, long views, int nextSequence)
            implements Serializable {}

    private final LocalDate day;
    private final Dataset<Row> commands;
    private final KnownVoids voids;
    private final Dataset<Row> cells;
    private final Dataset<Row> differences;

    /** @param closedUntilMillis the archive is whole up to here, which is not before any of the lists' instants */
    public DayRecount(
            SparkSession spark,
            ParquetArchive archive,
            List<DeltaLosses> losses,
            LocalDate day,
            long closedUntilMillis,
            List<TopKList> lists)
            throws IOException {
        this.day = day;
        long untilMillis = Math.min(Days.end(day), closedUntilMillis);
        NavigableSet<Long> slotEnds = new TreeSet<>(List.of(untilMillis));
        lists.forEach(list -> slotEnds.add(list.to().toEpochMilli()));
        long endMillis = slotEnds.last();
        // Before midnight, the 1d lists reach back into the day before.
        LocalDate first = lists.isEmpty() ? day : Days.of(Window.DAY.fromMillis(slotEnds.first()));
        LocalDate last = Days.of(endMillis - 1);
        LocalDate lookBack = Days.of(Days.start(first) - Days.LOOK_BACK);
        first.datesUntil(last.plusDays(1)).forEach(date -> slotEnds.add(Days.end(date)));

        long tasks =
                (archive.bytes(ArchiveTable.VIEWS, lookBack, last) + archive.bytes(ArchiveTable.DELTAS, first, last))
                        / TASK_BYTES;
        spark.conf()
                .set(
                        "spark.sql.shuffle.partitions",
                        Math.max(tasks, spark.sparkContext().defaultParallelism()));

        AppliedDeltas applied = new AppliedDeltas(losses);
        Column inHole = applied.inHole(Days.start(first));
        commands = archive.read(ArchiveTable.COMMANDS, LocalDate.MIN, LocalDate.MAX)
                .where(applied.reachedItsOwner());
        voids = new KnownVoids(commands, Days.start(first));
        voids.boundaries().forEach(slotEnds::add);
        Dataset<Row> recounted = RepeatFilter.drop(archive.read(ArchiveTable.VIEWS, lookBack, last), Days.start(first))
                .selectExpr("*", "1L as recounted", "0L as imported")
                // In a hole, the recount stands in for the deltas.
                .withColumn("streamed", inHole.cast(DataTypes.LongType));
        Dataset<Row> streamed = archive.read(ArchiveTable.DELTAS, first, last)
                .where(applied.reachedItsOwner())
                .selectExpr(
                        "video_id",
                        "country",
                        "minute",
                        "epoch_end - 1 as logged_at",
                        "source",
                        "0L as recounted",
                        "if(origin = 'view', views, 0) as streamed",
                        "if(origin = 'import', views, 0) as imported")
                .where(expr("streamed = 0").or(not(inHole)));

        cells = inSlots(recounted.unionByName(streamed).where("logged_at < " + endMillis), slotEnds)
                .unionByName(appliedCorrections(first))
                .withColumn("removed", voids.isRemoved(lit(KnownVoids.NEVER)))
                .localCheckpoint(true, StorageLevel.DISK_ONLY());
        differences = cells.where("day = " + day.toEpochDay() + " and not removed")
                .withColumn("views", expr("recounted - streamed - corrected"))
                .where("views != 0")
                .groupBy("video_id", "country", "minute")
                .agg(expr("sum(views) as views"))
                .where("views != 0")
                .persist(StorageLevel.DISK_ONLY());
    }

    private static Dataset<Row> inSlots(Dataset<Row> counts, NavigableSet<Long> slotEnds) {
        Column slotEnd = udf(
                        (UDF1<Long, Long>) loggedAt -> Objects.requireNonNull(slotEnds.higher(loggedAt)),
                        DataTypes.LongType)
                .apply(col("logged_at"));
        return counts.withColumn("at", slotEnd)
                .groupBy("video_id", "country", "minute", "at")
                .agg(
                        expr("sum(recounted) as recounted"),
                        expr("sum(streamed) as streamed"),
                        expr("sum(imported) as imported"))
                .selectExpr("*", "0L as corrected", "(at - 1) div " + Days.DAY + " as day");
    }

    /** Those that the counter took: the first with each id, unless a void overtook it. */
    private Dataset<Row> appliedCorrections(LocalDate first) {
        Column overtaken = udf((UDF3<String, Long, Long, Boolean>) voids::overtook, DataTypes.BooleanType)
                .apply(col("video_id"), col("as_of"), col("epoch_end"));
        return corrections(first)
                .selectExpr(
                        "*",
                        "row_number() over (partition by video_id, corrected_day, sequence order by offset, position) as copy")
                .where(expr("copy = 1 and as_of <= epoch_end").and(overtaken.equalTo(false)))
                .selectExpr("video_id", "epoch_end as at", "bigint(corrected_day) as day", "inline(cells)")
                .selectExpr(
                        "video_id",
                        "country",
                        "minute_millis as minute",
                        "at",
                        "day",
                        "0L as recounted",
                        "0L as streamed",
                        "0L as imported",
                        "views as corrected");
    }

    private Dataset<Row> corrections(LocalDate first) {
        return commands.where(col("corrected_day").between(first.toEpochDay(), day.toEpochDay()));
    }

    public DayTotals totals() {
        Row sums = cells.where("day = " + day.toEpochDay())
                .selectExpr("recounted", "0L as views")
                .union(differences.selectExpr("0L", "views"))
                .selectExpr(
                        "nvl(sum(recounted), 0)", "nvl(sum(greatest(views, 0)), 0)", "nvl(-sum(least(views, 0)), 0)")
                .first();
        return new DayTotals(sums.getLong(0), sums.getLong(1), sums.getLong(2));
    }

    /** Video by video, in an order that depends on nothing but the archive. One task's share is in memory at a time. */
    public Iterator<Difference> differences() {
        Dataset<Row> sequences = corrections(day).groupBy("video_id").agg(expr("max(sequence) + 1 as sequence"));
        return differences
                .join(sequences, new String[] {"video_id"}, "left")
                .selectExpr("video_id", "country", "minute", "views", "nvl(sequence, 0)")
                .orderBy("video_id", "minute", "country")
                .javaRDD()
                .map(row -> new Difference(
                        row.getString(0), row.getString(1), row.getLong(2), row.getLong(3), row.getInt(4)))
                .toLocalIterator();
    }

    /** The videos whose counts are furthest off, with the views that the counter lacks of each. */
    public Map<String, Long> worstVideos(int limit) {
        Map<String, Long> worst = new LinkedHashMap<>();
        differences
                .groupBy("video_id")
                .agg(expr("sum(views) as views"))
                .orderBy(expr("abs(views)").desc(), col("video_id"))
                .limit(limit)
                .collectAsList()
                .forEach(row -> worst.put(row.getString(0), row.getLong(1)));
        return worst;
    }

    LocalDate day() {
        return day;
    }

    KnownVoids voids() {
        return voids;
    }

    Dataset<Row> cells() {
        return cells;
    }

    Dataset<Row> commands() {
        return commands;
    }

    @Override
    public void close() {
        differences.unpersist();
    }
}
