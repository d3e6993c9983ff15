package io.podium.reconcile.archive;

import static org.apache.spark.sql.functions.expr;

import io.podium.core.proto.ViewsProto.DetailsPart;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The archive's tables. {@code docs/reconciliation.md} describes the columns. */
public enum ArchiveTable {
    VIEWS(
            "logged_at",
            "video_id string, session long, country string, viewed_at timestamp, logged_at timestamp,"
                    + " imported boolean, partition int, offset long, position int, playback long"),
    DELTAS(
            "epoch_end - 1",
            "video_id string, country string, minute timestamp, views long, origin string, epoch_end timestamp,"
                    + " partition int, source int, number long"),
    COMMANDS(
            "epoch_end - 1",
            "video_id string, kind string, epoch_end timestamp, offset long, position int, flag boolean,"
                    + " country string, views long, void_from timestamp, void_to timestamp, corrected_day int,"
                    + " sequence int, as_of timestamp,"
                    + " cells array<struct<minute_millis: long, country: string, views: long>>,"
                    + " partition int, source int, number long, category string, void_number long"),
    LISTS(
            "to - 1",
            "window string, country string, to timestamp, video_ids array<string>, views array<long>,"
                    + " kept_at timestamp, category string");

    private final String logTime;
    private final String columns;

    ArchiveTable(String logTime, String columns) {
        this.logTime = logTime;
        this.columns = columns;
    }

    /** The {@code kind} of the rows of {@link #COMMANDS} that set this part of a video's details. */
    public static String kindOf(DetailsPart part) {
        return part == DetailsPart.DETAILS_PART_TEXT
                ? "details"
                : part.name().substring("DETAILS_PART_".length()).toLowerCase(Locale.ROOT);
    }

    String folder() {
        return name().toLowerCase(Locale.ROOT);
    }

    StructType storedSchema() {
        return StructType.fromDDL(columns);
    }

    /** Files hold timestamps, for analysts. The job itself works in milliseconds. */
    public StructType schema() {
        return StructType.fromDDL(columns.replace(" timestamp", " long"));
    }

    Dataset<Row> toStored(Dataset<Row> rows) {
        Column day = expr("date_from_unix_date(cast((" + logTime + ") div " + Days.DAY + " as int))");
        return rows.withColumn("day", day).withColumns(convertTimes("timestamp_millis"));
    }

    Dataset<Row> fromStored(Dataset<Row> rows) {
        return rows.withColumns(convertTimes("unix_millis"));
    }

    private Map<String, Column> convertTimes(String function) {
        return Arrays.stream(storedSchema().fields())
                .filter(field -> field.dataType().equals(DataTypes.TimestampType))
                .collect(Collectors.toMap(StructField::name, field -> expr(function + "(`" + field.name() + "`)")));
    }
}
