package io.podium.reconcile.archive;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.Commands;
import io.podium.core.log.ViewBatches;
import io.podium.core.log.VoidId;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.Origin;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.DeltasProto.ViewsCut;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.core.proto.ViewsProto.VoidSpan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Kafka records into rows. A record that the counter would set aside as unreadable has none. */
final class RecordRows {
    private RecordRows() {}

    static List<Row> of(ArchiveTable table, ConsumerRecord<byte[], byte[]> record, PartitionCursor cursor) {
        byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
        long offset = record.offset() + cursor.reusedOffsets;
        try {
            return switch (table) {
                case VIEWS -> views(ViewBatches.parse(value), offset, cursor);
                case DELTAS -> deltas(Delta.parseFrom(value), cursor);
                case COMMANDS -> commands(Delta.parseFrom(value), offset, cursor.partition);
                case LISTS -> List.of(list(TopKList.decode(value)));
            };
        } catch (InvalidProtocolBufferException | IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            return List.of();
        }
    }

    private static List<Row> views(ViewBatches.Batch batch, long offset, PartitionCursor cursor) {
        if (batch.restored() != null) {
            cursor.gaps.add(new ArchiveState.Gap(
                    0,
                    Days.end(Days.of(cursor.clockMillis)),
                    "The namespace was restored from a backup, whose views are not in this archive"));
        }
        List<Row> rows = new ArrayList<>();
        for (View view :
                Stream.concat(batch.views().stream(), batch.imported().stream()).toList()) {
            boolean imported = rows.size() >= batch.views().size();
            // A timestamp column overflows long before a long does.
            long viewedAtMillis = Math.min(view.viewedAtMillis(), Long.MAX_VALUE / 1000);
            rows.add(RowFactory.create(
                    view.video().toString(),
                    view.session(),
                    code(view.country().number()),
                    viewedAtMillis,
                    cursor.clockMillis,
                    imported,
                    cursor.partition,
                    offset,
                    rows.size(),
                    view.playback() == View.NO_PLAYBACK ? null : view.playback()));
        }
        return rows;
    }

    private static List<Row> deltas(Delta delta, PartitionCursor cursor) {
        cursor.sawCommands |= delta.hasCommands();
        cursor.losses.follow(cursor, delta);
        if (delta.hasClosed()) {
            cursor.closedUntilMillis.put(
                    delta.getClosed().getSource(), delta.getClosed().getUntilMillis());
            cursor.settledMillis = delta.getClosed().getSettledMillis();
        }
        if (delta.getIncident().hasCut()) {
            ViewsCut cut = delta.getIncident().getCut();
            cursor.lostViews.add(
                    new PartitionCursor.LostViews(delta.getStamp().getSource(), cut.getOffset(), cut.getUntilMillis()));
        }
        Counts counts = delta.getCounts();
        if (counts.getOrigin() != Origin.ORIGIN_VIEW && counts.getOrigin() != Origin.ORIGIN_IMPORT) {
            return List.of();
        }
        String origin = counts.getOrigin() == Origin.ORIGIN_IMPORT ? "import" : "view";
        List<Row> rows = new ArrayList<>();
        for (Page page : counts.getPagesList()) {
            long minute = page.getTimeMillis();
            require(minute >= 0 && minute < counts.getEpochEndMillis() && minute % Days.MINUTE == 0);
            int idStart = 0;
            int cell = 0;
            for (int i = 0; i < page.getIdLengthsCount(); i++) {
                String video = page.getIds()
                        .substring(idStart, idStart + page.getIdLengths(i))
                        .toStringUtf8();
                idStart += page.getIdLengths(i);
                for (int end = cell + page.getCells(i); cell < end; cell++) {
                    require(page.getViews(cell) > 0);
                    rows.add(RowFactory.create(
                            video,
                            code(page.getCountries(cell)),
                            minute,
                            page.getViews(cell),
                            origin,
                            counts.getEpochEndMillis(),
                            cursor.partition,
                            delta.getStamp().getSource(),
                            delta.getStamp().getSentBefore()));
                }
            }
            require(idStart == page.getIds().size() && cell == page.getViewsCount());
        }
        return rows;
    }

    private static List<Row> commands(Delta delta, long offset, int partition) {
        StructType schema = ArchiveTable.COMMANDS.schema();
        List<Row> rows = new ArrayList<>();
        for (Command command : delta.getCommands().getCommandsList()) {
            String video = Commands.check(command).toString();
            for (Map<String, @Nullable Object> fields :
                    rowsOf(command, delta.getCommands().getEpochStartMillis())) {
                fields.put("video_id", video);
                fields.put("epoch_end", delta.getCommands().getEpochEndMillis());
                fields.put("offset", offset);
                fields.put("position", rows.size());
                fields.put("partition", partition);
                fields.put("source", delta.getStamp().getSource());
                fields.put("number", delta.getStamp().getSentBefore());
                rows.add(RowFactory.create(
                        Arrays.stream(schema.fieldNames()).map(fields::get).toArray()));
            }
        }
        return rows;
    }

    /** An erasure also clears every flag. What else a backup brings has no row. */
    private static List<Map<String, @Nullable Object>> rowsOf(Command command, long epochStartMillis) {
        if (command.hasErased() || command.hasSavedErasure()) {
            boolean erased = command.getErased() || command.hasSavedErasure();
            List<Map<String, @Nullable Object>> rows = new ArrayList<>();
            rows.add(new HashMap<>(Map.of("kind", "erased", "flag", erased, "void_from", epochStartMillis)));
            if (erased) {
                rows.add(fields(Command.newBuilder().setHidden(false).build()));
                rows.addAll(parts(
                        DetailsEdit.ERASE_WITH_FLAGS.into(Command.newBuilder()).build()));
            }
            return rows;
        }
        return command.hasDetails()
                ? parts(command)
                : command.hasSavedDays() || command.hasSavedVoid() ? List.of() : List.of(fields(command));
    }

    /** A row for each part that the command sets or erases. Of its text, only the category is kept: lists are checked by it. */
    private static List<Map<String, @Nullable Object>> parts(Command command) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (DetailsPart part : EnumSet.copyOf(DetailsEdit.of(command).parts())) {
            Details value = new DetailsEdit(command.getDetails(), Set.of(part)).applyTo(Details.getDefaultInstance());
            Map<String, @Nullable Object> fields = new HashMap<>();
            fields.put("kind", ArchiveTable.kindOf(part));
            fields.put("flag", value.getSerializedSize() > 0);
            fields.put("category", part == DetailsPart.DETAILS_PART_CATEGORY ? Labels.fold(value.getCategory()) : null);
            rows.add(fields);
        }
        return rows;
    }

    private static Map<String, @Nullable Object> fields(Command command) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        switch (command.getChangeCase()) {
            case HIDDEN -> fields.putAll(Map.of("kind", "hidden", "flag", command.getHidden()));
            case BASELINE -> {
                fields.putAll(Map.of(
                        "kind", "baseline", "views", command.getBaseline().getViews()));
                fields.put("country", code(command.getBaseline().getCountry()));
            }
            case VOID_SPAN -> {
                VoidSpan span = command.getVoidSpan();
                fields.put("kind", "void");
                fields.put(
                        "void_number",
                        VoidId.of(VideoId.ofUtf8(command.getVideoId()), span).number());
                fields.put("country", code(span.getCountry()));
                fields.put("void_from", Math.min(span.getFromMillis(), Long.MAX_VALUE / 1000));
                fields.put("void_to", Math.min(span.getToMillis(), Long.MAX_VALUE / 1000));
            }
            case UNDO -> fields.putAll(Map.of("kind", "undo", "void_number", command.getUndo()));
            case ROLLUP ->
                fields.putAll(Map.of(
                        "kind",
                        "rollup",
                        "void_to",
                        Days.DAY * command.getRollup().getDaysList().stream().reduce(0, Math::max)));
            case CORRECTION -> {
                Correction correction = command.getCorrection();
                fields.put("kind", "correction");
                fields.put("corrected_day", correction.getDay());
                fields.put("sequence", correction.getSequence());
                fields.put("as_of", Math.min(correction.getAsOfMillis(), Long.MAX_VALUE / 1000));
                fields.put(
                        "cells",
                        correction.getCellsList().stream()
                                .map(cell -> RowFactory.create(
                                        cell.getMinuteMillis(), code(cell.getCountry()), cell.getViews()))
                                .toArray());
            }
            default -> fields.put("kind", "other");
        }
        return fields;
    }

    private static Row list(TopKList list) {
        List<Ranking.Entry> entries = list.ranking().entries();
        return RowFactory.create(
                list.key().window().label(),
                code(list.key().country().number()),
                list.to().toEpochMilli(),
                entries.stream().map(entry -> entry.video().toString()).toArray(),
                entries.stream().map(Ranking.Entry::views).toArray(),
                list.generatedAt().toEpochMilli(),
                list.key().filter().category());
    }

    private static String code(int country) {
        return Country.ofNumber(country).code();
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("The record is a malformed Delta");
        }
    }
}
