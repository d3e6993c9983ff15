package io.podium.reconcile;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.reconcile.archive.ArchiveTable;
import io.podium.reconcile.archive.Days;
import io.podium.reconcile.archive.ParquetArchive;
import io.podium.reconcile.recount.DayRecount;
import io.podium.reconcile.recount.ListCheck;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/**
 * Times the recount of a made-up day, in two runs: {@code write ARCHIVE VIEWS}, then {@code recount ARCHIVE VIEWS}.
 *
 * <p>One video has a tenth of the views, and the rest are Zipf over a million videos and 200 countries. One view in 20 is a
 * repeat, and the deltas wrongly count one repeat in 1,000, so the right answer is known.
 */
public final class RecountBenchmark {
    private static final LocalDate DAY = LocalDate.parse("2026-03-01");

    private RecountBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSessions.start(Map.of());
                ParquetArchive archive = new ParquetArchive(spark, arguments[1])) {
            long views = Long.parseLong(arguments[2]);
            if (arguments[0].equals("write")) {
                write(spark, archive, views);
            } else {
                recount(spark, archive, views);
            }
        }
    }

    private static void write(SparkSession spark, ParquetArchive archive, long views) throws IOException {
        Column country = udf(
                        (UDF1<Integer, String>) rank -> Country.all().get(rank).code(), DataTypes.StringType)
                .apply(expr("int(pow(200, pmod(xxhash64(original, 1), 1000000) / 1e6))"));
        Dataset<Row> log = spark.range(0, views, 1, 8)
                .selectExpr(
                        "id",
                        "if(id % 20 = 19, id - 1, id) as original",
                        Days.start(DAY) + " + id * " + Days.DAY + " div " + views + " as logged_at")
                .withColumn("country", country)
                .withColumn(
                        "video",
                        expr("if(original % 10 = 3, 0, int(pow(1e6, pmod(xxhash64(original, 2), 1000000000) / 1e9)))"))
                .withColumn("video_id", expr("substr(base64(unhex(lpad(hex(xxhash64(video)), 16, '0'))), 1, 11)"))
                .withColumn("viewed_at", expr("logged_at - pmod(xxhash64(original, 3), 5000)"));
        archive.write(
                ArchiveTable.VIEWS,
                log.selectExpr(
                        "video_id",
                        "xxhash64(original) as session",
                        "country",
                        "viewed_at",
                        "logged_at",
                        "false as imported",
                        "0 as partition",
                        "id div 100 as offset",
                        "int(id % 100) as position",
                        "bigint(null) as playback"));
        // One delta for each view: the worst case, since the counter combines those of an epoch.
        archive.write(
                ArchiveTable.DELTAS,
                log.where("id = original or id % 20000 = 19")
                        .selectExpr(
                                "video_id",
                                "country",
                                "viewed_at - viewed_at % 60000 as minute",
                                "1L as views",
                                "'view' as origin",
                                "logged_at - logged_at % 5000 + 5000 as epoch_end"));
        archive.state().nextBatch++;
        archive.commit();
        for (ArchiveTable table : List.of(ArchiveTable.VIEWS, ArchiveTable.DELTAS)) {
            System.out.printf(
                    Locale.ROOT, "%s: %.1f bytes a view%n", table, (double) archive.bytes(table, DAY, DAY) / views);
        }
    }

    private static void recount(SparkSession spark, ParquetArchive archive, long views) throws IOException {
        Instant to = Instant.ofEpochMilli(Days.end(DAY));
        // Empty lists, so every leader has to be found and reported as missing.
        List<TopKList> lists = Window.EVERY.stream()
                .flatMap(window -> Country.all().stream()
                        .map(country -> new TopKList(new ListKey(window, country), to, to, Ranking.EMPTY, List.of())))
                .toList();
        long start = System.nanoTime();
        try (DayRecount recount = new DayRecount(spark, archive, List.of(), DAY, to.toEpochMilli(), lists)) {
            check(recount.totals().equals(new DayRecount.DayTotals(views - views / 20, 0, views / 20_000)));
            System.out.printf(Locale.ROOT, "Recounted %,d views in %.1f s%n", views, (System.nanoTime() - start) / 1e9);
            check(new ListCheck(spark, recount, lists)
                    .run(false).stream().anyMatch(list -> list.missing().size() == TopKList.MAX_K));
            System.out.printf(Locale.ROOT, "With the check of the lists: %.1f s%n", (System.nanoTime() - start) / 1e9);
        }
    }

    private static void check(boolean right) {
        if (!right) {
            throw new AssertionError("The recount is wrong");
        }
    }
}
