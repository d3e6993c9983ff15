package io.podium.reconcile.recount;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;

import io.podium.core.Window;
import io.podium.core.log.Commands;
import io.podium.reconcile.archive.Days;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF5;
import org.apache.spark.sql.types.DataTypes;

/** The voids, undos and erasures that can reach a recount. An administrator makes them, so they are few enough to send to every task. */
final class KnownVoids implements Serializable {
    static final long NEVER = Long.MAX_VALUE;

    private static final long serialVersionUID = 2;

    /** It is in force from the end of its epoch until it is undone. */
    private record VoidedSpan(long epochEnd, long undoneAt, long number, String country, long from, long to)
            implements Serializable {
        /** A void empties whole buckets: minutes in the day before it, hours in the 30 days before it. */
        boolean reaches(String viewCountry, long minute) {
            long dayStart = Window.DAY.fromMillis(epochEnd);
            long start = minute >= dayStart ? minute : minute - minute % Days.HOUR;
            long end = minute >= dayStart ? minute + Days.MINUTE : Math.min(start + Days.HOUR, dayStart);
            return (country.isEmpty() || country.equals(viewCountry))
                    && start >= Window.MONTH.fromMillis(epochEnd)
                    && start < to
                    && Math.min(end, epochEnd) > from;
        }

        VoidedSpan afterUndo(long undoneNumber, long atMillis) {
            return undoneAt == NEVER && number == undoneNumber && atMillis <= epochEnd + Commands.UNDO_PERIOD.toMillis()
                    ? new VoidedSpan(epochEnd, atMillis, number, country, from, to)
                    : this;
        }
    }

    /** From the end of its epoch on, it removes whatever was logged before {@code until}. */
    private record Erasure(long epochEnd, long until) implements Serializable {}

    private final HashMap<String, List<VoidedSpan>> spans = new HashMap<>();
    private final HashMap<String, List<Erasure>> erasures = new HashMap<>();

    /** The ends of the epochs that held any of them. */
    private final HashMap<String, List<Long>> changes = new HashMap<>();

    KnownVoids(Dataset<Row> commands, long sinceMillis) {
        commands.where("kind = 'erased' or (kind in ('void', 'undo') and epoch_end > " + sinceMillis + ")")
                .selectExpr(
                        "video_id",
                        "epoch_end",
                        "kind",
                        "nvl(void_number, 0)",
                        "country",
                        "void_from",
                        "void_to",
                        "flag",
                        "offset",
                        "position")
                .orderBy("offset", "position")
                .collectAsList()
                .forEach(this::add);
    }

    private void add(Row row) {
        String video = row.getString(0);
        long epochEnd = row.getLong(1);
        List<VoidedSpan> own = spans.computeIfAbsent(video, unused -> new ArrayList<>());
        List<Erasure> erased = erasures.computeIfAbsent(video, unused -> new ArrayList<>());
        changes.computeIfAbsent(video, unused -> new ArrayList<>()).add(epochEnd);
        switch (row.getString(2)) {
            case "void" ->
                own.add(new VoidedSpan(
                        epochEnd, NEVER, row.getLong(3), row.getString(4), row.getLong(5), row.getLong(6)));
            case "undo" -> own.replaceAll(span -> span.afterUndo(row.getLong(3), epochEnd));
            default -> {
                if (row.getBoolean(7)) {
                    erased.add(new Erasure(epochEnd, NEVER));
                } else {
                    // The views of the epoch that lifts an erasure count.
                    erased.replaceAll(each -> each.until() == NEVER
                            ? new Erasure(each.epochEnd(), Math.max(each.epochEnd(), row.getLong(5)))
                            : each);
                }
            }
        }
    }

    /** The instants at which it may change whether a view that is logged then is removed. */
    Stream<Long> boundaries() {
        return Stream.concat(
                changes.values().stream().flatMap(List::stream),
                erasures.values().stream()
                        .flatMap(List::stream)
                        .map(Erasure::until)
                        .filter(until -> until != NEVER));
    }

    /** Whether, as of {@code asOfMillis}, the views that reached this video's bucket by {@code atMillis} are out of the counts. */
    boolean isRemoved(String video, String country, long minute, long atMillis, long asOfMillis) {
        return erasures.getOrDefault(video, List.of()).stream()
                        .anyMatch(erasure -> erasure.epochEnd() <= asOfMillis && atMillis <= erasure.until())
                || spans.getOrDefault(video, List.of()).stream()
                        .anyMatch(span -> span.epochEnd() >= atMillis
                                && span.epochEnd() <= asOfMillis
                                && (span.undoneAt() == NEVER || asOfMillis < span.undoneAt())
                                && span.reaches(country, minute));
    }

    /** The same for a row with {@code video_id}, {@code country}, {@code minute} and {@code at}. */
    Column isRemoved(Column asOfMillis) {
        return changes.isEmpty()
                ? lit(false)
                : udf((UDF5<String, String, Long, Long, Long, Boolean>) this::isRemoved, DataTypes.BooleanType)
                        .apply(col("video_id"), col("country"), col("minute"), col("at"), asOfMillis);
    }

    /** For a row of {@code commands}: the counter ignored it, or an erasure in its own epoch wiped it out. */
    Column wasIgnored() {
        UDF2<String, Long, Boolean> ignored = (video, epochEnd) -> erasures.getOrDefault(video, List.of()).stream()
                .anyMatch(erasure -> erasure.epochEnd() <= epochEnd && epochEnd <= erasure.until());
        return changes.isEmpty()
                ? lit(false)
                : udf(ignored, DataTypes.BooleanType).apply(col("video_id"), col("epoch_end"));
    }

    /** Whether the counter dropped a correction, because one of these came between the recount and the correction's epoch. */
    boolean overtook(String video, long asOfMillis, long epochEndMillis) {
        return changes.getOrDefault(video, List.of()).stream()
                .anyMatch(epochEnd -> epochEnd > asOfMillis && epochEnd <= epochEndMillis);
    }
}
