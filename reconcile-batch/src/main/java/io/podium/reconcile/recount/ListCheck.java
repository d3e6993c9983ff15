package io.podium.reconcile.recount;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import io.podium.core.Window;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.list.TopKList;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.reconcile.archive.ArchiveTable;
import io.podium.reconcile.archive.Days;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/**
 * Holds served lists against a recount.
 *
 * <p>{@code 1h} and {@code 1d} are counted again in full. The longer windows rest on days that were checked when
 * they closed, so for those it is this day's differences that are held against the entries.
 *
 * <p>A correction cannot change a list that has been served. So each count comes in two forms: the {@code recount}, and
 * what is {@code expected} of the list once the faults that have since been corrected or voided are allowed for.
 */
public final class ListCheck {
    /** The lists of one window and instant. */
    private record Frame(Window window, long toMillis) {
        static Frame of(TopKList list) {
            return new Frame(list.key().window(), list.to().toEpochMilli());
        }
    }

    private record ListPlace(int frame, String country, String category) {}

    private static final String IN_SPAN = "video_id = flagged and set_at <= until and until < reset_at";

    private final SparkSession spark;
    private final DayRecount recount;
    private final List<TopKList> lists;
    private final List<Frame> frames;

    /** No day of a rollup starts later than this, in any zone. */
    private final long rollupsUntilMillis;

    public ListCheck(SparkSession spark, DayRecount recount, List<TopKList> lists) {
        this.spark = spark;
        this.recount = recount;
        this.lists = lists;
        this.frames = lists.stream().map(Frame::of).distinct().toList();
        this.rollupsUntilMillis = lists.isEmpty()
                ? 0
                : recount.commands()
                                .where("kind = 'rollup'")
                                .selectExpr("nvl(max(void_to), 0)")
                                .first()
                                .getLong(0)
                        + 12 * Days.HOUR;
    }

    /** A window that may cover the whole day of a rollup has views that no log holds. */
    private boolean isRecountedInFull(Frame frame) {
        return (frame.window() == Window.HOUR || frame.window() == Window.DAY)
                && frame.window().fromMillis(frame.toMillis()) > rollupsUntilMillis;
    }

    public List<ListDrift> run(boolean knownVideosOnly) {
        if (lists.isEmpty()) {
            return List.of();
        }
        Dataset<Row> counts = withCategories(counts()).persist(StorageLevel.DISK_ONLY());
        Map<ListPlace, Map<String, ListDrift.RecountedViews>> listed =
                collect(counts.join(broadcast(entries()), new String[] {"frame", "country", "category", "video_id"}));
        Map<ListPlace, Map<String, ListDrift.RecountedViews>> leaders = collect(leaders(counts, knownVideosOnly));
        counts.unpersist();
        return lists.stream()
                .map(list -> {
                    Map<String, ListDrift.RecountedViews> own = listed.getOrDefault(placeOf(list), Map.of());
                    return isRecountedInFull(Frame.of(list))
                            ? ListDrift.ofRecount(list, own, leaders.getOrDefault(placeOf(list), Map.of()))
                            : ListDrift.ofDifferences(list, own);
                })
                .toList();
    }

    /** For a frame that is not recounted in full, both counts are relative to the served one. */
    private Dataset<Row> counts() {
        List<Row> rows = frames.stream()
                .map(frame -> RowFactory.create(
                        frames.indexOf(frame),
                        frame.window().fromMillis(frame.toMillis()),
                        frame.toMillis(),
                        isRecountedInFull(frame)))
                .toList();
        Dataset<Row> windows =
                spark.createDataFrame(rows, StructType.fromDDL("frame int, since long, until long, whole boolean"));
        return recount.cells()
                .crossJoin(broadcast(windows))
                .where("minute >= since and (whole or (day = " + recount.day().toEpochDay()
                        + " and (recounted != streamed or corrected != 0)))")
                .withColumn("removed_then", recount.voids().isRemoved(col("until")))
                .selectExpr(
                        "*", "at <= until and not removed_then as shown", "recounted - streamed - corrected as lacking")
                .selectExpr(
                        "frame",
                        "video_id",
                        "until",
                        "whole",
                        "explode(if(country = '', array(''), array('', country))) as country",
                        "if(shown, if(whole, recounted + imported, lacking), 0) as recount",
                        "if(removed, if(shown, lacking, 0), if(shown or removed_then and at <= until, 0, corrected)) as settled")
                .groupBy("frame", "country", "video_id", "until", "whole")
                .agg(expr("sum(recount) as recount"), expr("sum(recount - settled) as expected"));
    }

    /** The world's counts again for each served category, of the videos that had it at the list's instant. */
    private Dataset<Row> withCategories(Dataset<Row> counts) {
        Object[] served = lists.stream()
                .map(list -> list.key().filter().category())
                .filter(category -> !category.isEmpty())
                .distinct()
                .toArray();
        if (served.length == 0) {
            return counts.withColumn("category", lit(""));
        }
        Dataset<Row> spans = spans(List.of(ArchiveTable.kindOf(DetailsPart.DETAILS_PART_CATEGORY)))
                .where(col("set_to").isin(served));
        return counts.join(spans, expr(IN_SPAN + " and country = ''"), "left")
                .withColumn("category", expr("explode(if(set_to is null, array(''), array('', set_to)))"))
                .drop(spans.columns());
    }

    private Dataset<Row> entries() {
        List<Row> rows = lists.stream()
                .map(list -> RowFactory.create(
                        placeOf(list).frame(),
                        placeOf(list).country(),
                        placeOf(list).category(),
                        list.ranking().entries().stream()
                                .map(entry -> entry.video().toString())
                                .toArray()))
                .toList();
        return spark.createDataFrame(
                        rows, StructType.fromDDL("frame int, country string, category string, ids array<string>"))
                .selectExpr("frame", "country", "category", "explode(ids) as video_id");
    }

    /** Spark orders strings by their UTF-8 bytes, as lists do. */
    private Dataset<Row> leaders(Dataset<Row> counts, boolean knownVideosOnly) {
        Dataset<Row> candidates = whereFlag(
                counts.where("whole and expected > 0"),
                List.of("hidden", ArchiveTable.kindOf(DetailsPart.DETAILS_PART_PRIVATE)),
                "left_anti");
        List<String> describing =
                DetailsEdit.DESCRIPTION.stream().map(ArchiveTable::kindOf).toList();
        return (knownVideosOnly ? whereFlag(candidates, describing, "left_semi") : candidates)
                .selectExpr(
                        "*",
                        "row_number() over (partition by frame, country, category order by expected desc, video_id) as place")
                .where("place <= " + TopKList.MAX_K);
    }

    /** Keeps or drops the videos whose last command of any of these kinds, at the list's instant, had set its flag. */
    private Dataset<Row> whereFlag(Dataset<Row> counts, List<String> kinds, String joinType) {
        return counts.join(spans(kinds), expr(IN_SPAN), joinType);
    }

    /** From each command of these kinds that set its flag, until the video's next of the same kind. */
    private Dataset<Row> spans(List<String> kinds) {
        return recount.commands()
                .where(col("kind").isInCollection(kinds))
                .where(expr("not flag").or(recount.voids().wasIgnored().equalTo(false)))
                .selectExpr(
                        "video_id as flagged",
                        "flag",
                        "category as set_to",
                        "epoch_end as set_at",
                        "lead(epoch_end, 1, " + KnownVoids.NEVER
                                + ") over (partition by video_id, kind order by offset, position) as reset_at")
                .where("flag");
    }

    private ListPlace placeOf(TopKList list) {
        return new ListPlace(
                frames.indexOf(Frame.of(list)),
                list.key().country().code(),
                list.key().filter().category());
    }

    private static Map<ListPlace, Map<String, ListDrift.RecountedViews>> collect(Dataset<Row> counts) {
        Map<ListPlace, Map<String, ListDrift.RecountedViews>> byPlace = new HashMap<>();
        for (Row row : counts.select("frame", "country", "video_id", "recount", "expected", "category")
                .collectAsList()) {
            byPlace.computeIfAbsent(
                            new ListPlace(row.getInt(0), row.getString(1), row.getString(5)), place -> new HashMap<>())
                    .put(row.getString(2), new ListDrift.RecountedViews(row.getLong(3), row.getLong(4)));
        }
        return byPlace;
    }
}
