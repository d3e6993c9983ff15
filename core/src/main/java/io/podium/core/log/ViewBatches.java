package io.podium.core.log;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.ViewsProto;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.PackedViews;
import io.podium.core.proto.ViewsProto.ViewBatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a record in {@code views}: views or commands that all belong in that record's partition. It has no key. */
public final class ViewBatches {
    /** With the longest ids this many views take about 530 KiB, which is within Kafka's default record limit. */
    public static final int MAX_VIEWS = 1000;

    public static final Duration LONGEST_MAX_AGE = Duration.ofDays(3650);

    private static final Duration DEFAULT_MAX_AGE = Duration.ofDays(2);
    private static final int MAX_COMMAND_BYTES = 192 << 10;

    /** What one record holds, checked. */
    public record Batch(
            ViewColumns views,
            List<View> imported,
            List<Command> commands,
            long maxAgeMillis,
            @Nullable BackupChunk restored) {}

    private ViewBatches() {}

    /** An empty batch, which only moves its partition's clock. */
    public static byte[] heartbeat() {
        return new byte[0];
    }

    public static byte[] encode(List<View> views) {
        return encode(views, Duration.ZERO);
    }

    /** The same, saying how late a copy of these views may still be accepted. */
    public static byte[] encode(List<View> views, Duration maxAge) {
        return encode(ViewColumnsBuilder.of(views), maxAge);
    }

    public static byte[] encode(ViewColumnsBuilder views, Duration maxAge) {
        checkCount(views.size());
        return ViewBatch.newBuilder()
                .setColumns(views.build())
                .setMaxAgeMillis(maxAge.toMillis())
                .build()
                .toByteArray();
    }

    public static byte[] encodeImported(List<View> views) {
        return ViewBatch.newBuilder().addAllImported(toProto(views)).build().toByteArray();
    }

    public static byte[] encodeRestored(BackupChunk chunk) {
        return ViewBatch.newBuilder().setRestored(chunk.toByteString()).build().toByteArray();
    }

    /** As many records as the commands need, in order. */
    public static List<byte[]> encodeCommands(List<Command> commands) {
        return inRecordSizes(commands).stream()
                .map(part -> ViewBatch.newBuilder().addAllCommands(part).build().toByteArray())
                .toList();
    }

    /** Cuts checked commands into parts that each fit in a record of 256 KiB. */
    public static List<List<Command>> inRecordSizes(List<Command> commands) {
        List<List<Command>> parts = new ArrayList<>();
        int from = 0;
        int bytes = 0;
        for (int i = 0; i < commands.size(); i++) {
            int size = CodedOutputStream.computeMessageSize(1, commands.get(i));
            if (bytes + size > MAX_COMMAND_BYTES) {
                parts.add(commands.subList(from, i));
                from = i;
                bytes = 0;
            }
            bytes += size;
        }
        if (from < commands.size()) {
            parts.add(commands.subList(from, commands.size()));
        }
        return parts;
    }

    /** A record's live views. */
    public static List<View> decode(byte[] value) {
        return parse(value).views();
    }

    /** Reads a record, or throws an {@link IllegalArgumentException} that says what is wrong with it. */
    public static Batch parse(byte[] value) {
        ViewBatch batch;
        try {
            batch = ViewBatch.parseFrom(value);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The record is not a ViewBatch", e);
        }
        batch.getCommandsList().forEach(Commands::check);
        long maxAgeMillis = batch.getMaxAgeMillis() == 0 ? DEFAULT_MAX_AGE.toMillis() : batch.getMaxAgeMillis();
        if (maxAgeMillis < 0 || maxAgeMillis > LONGEST_MAX_AGE.toMillis()) {
            throw new IllegalArgumentException("The record's greatest age of a view is out of range");
        }
        checkCount(batch.getViewsCount() + batch.getColumns().getIdLengthsCount());
        if (batch.getViewsCount() > 0 && batch.hasColumns()) {
            throw new IllegalArgumentException("The record holds views in two formats");
        }
        PackedViews live = batch.getViewsCount() > 0
                ? ViewColumnsBuilder.of(fromProto(batch.getViewsList())).build()
                : batch.getColumns();
        return new Batch(
                new ViewColumns(live),
                fromProto(batch.getImportedList()),
                batch.getCommandsList(),
                maxAgeMillis,
                batch.getRestored().isEmpty() ? null : BackupChunks.parse(batch.getRestored()));
    }

    private static List<ViewsProto.View> toProto(List<View> views) {
        checkCount(views.size());
        List<ViewsProto.View> protos = new ArrayList<>(views.size());
        for (View view : views) {
            protos.add(ViewsProto.View.newBuilder()
                    .setVideoId(view.video().toByteString())
                    .setSession(view.session())
                    .setViewedAtMillis(view.viewedAtMillis())
                    .setCountry(view.country().number())
                    .setPlayback(view.playback())
                    .build());
        }
        return protos;
    }

    private static List<View> fromProto(List<ViewsProto.View> protos) {
        checkCount(protos.size());
        List<View> views = new ArrayList<>(protos.size());
        for (ViewsProto.View view : protos) {
            if (view.getViewedAtMillis() < 0) {
                throw new IllegalArgumentException("viewedAt must not be before 1970");
            }
            views.add(new View(
                    VideoId.ofUtf8(view.getVideoId()),
                    view.getSession(),
                    Country.ofNumber(view.getCountry()),
                    view.getViewedAtMillis(),
                    view.getPlayback()));
        }
        return views;
    }

    private static void checkCount(int views) {
        if (views > MAX_VIEWS) {
            throw new IllegalArgumentException("A record holds at most " + MAX_VIEWS + " views");
        }
    }
}
