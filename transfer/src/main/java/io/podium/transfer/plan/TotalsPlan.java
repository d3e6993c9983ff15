package io.podium.transfer.plan;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.CountryCodes;
import io.podium.transfer.cell.RowLabels;
import io.podium.transfer.cell.TimeCells;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.FileKind;
import io.podium.transfer.read.InputRow;
import io.podium.transfer.read.InputTable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Totals or a catalogue: rows that say what a video is and has. */
final class TotalsPlan extends ImportPlan {
    private static final Hasher64 HASH = Hashing.xxh3_64();

    /** The first zone to begin a day is this far ahead of UTC. */
    private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);

    private final boolean hasViews;
    /** Null unless each row is of one day. */
    private final @Nullable TimeCells days;

    private final int[] unusedPlaces;
    private final DetailsCells detailsCells;
    private final SumRows sums;
    private final @Nullable LogPlan includedLog;
    private long size;

    /** @param includedLog views that are to be loaded besides, and that these totals already include */
    TotalsPlan(InputTable table, ImportOptions options, RowCounts counts, @Nullable LogPlan includedLog) {
        super(table, options, counts);
        this.hasViews = table.columns().kind() == FileKind.TOTALS;
        this.days =
                hasViews && table.columns().places().containsKey(Field.VIEWED_AT) ? viewingTimes(table, options) : null;
        this.unusedPlaces = table.columns().unusedPlaces().toArray();
        this.detailsCells = new DetailsCells(table, options);
        this.sums = new SumRows(table.columns(), counts, this::addVideo);
        this.includedLog = includedLog;
    }

    @Override
    void add(InputRow row) {
        if (hasViews) {
            sums.add(row, numbers.count(row.value(Field.VIEWS)));
        } else if (!row.literal() && RowLabels.isEnglishSum(row.value(Field.VIDEO_ID))) {
            throw doubtfulSum(row);
        } else {
            addVideo(row, VideoRow.NO_VIEWS);
        }
    }

    private void addVideo(InputRow row, long views) {
        VideoId video = row.video();
        RowDetails details = detailsCells.read(video, row);
        String flag = row.value(Field.HIDDEN);
        Boolean hidden = CellText.isMissing(flag) ? null : DetailsCells.flag(Field.HIDDEN, flag);
        if (details.saysNothing() && !hasViews && hidden == null) {
            counts.saysNothing();
            return;
        }
        String country = CountryCodes.of(row.value(Field.COUNTRY));
        LocalDateTime day = days == null ? null : day(row, days);
        counts.understood(
                row.line(),
                () -> DetailsCells.describe(
                                details.given().values(),
                                new RowText(video)
                                        .with(Field.VIEWED_AT, day == null ? "" : day.toLocalDate())
                                        .with(Field.COUNTRY, country)
                                        .with(Field.VIEWS, hasViews ? views : ""))
                        .with(Field.HIDDEN, hidden == null ? "" : hidden)
                        .toString());
        long second = day == null ? 0 : day.toEpochSecond(ZoneOffset.UTC);
        rows.add(new VideoRow(
                        video,
                        country,
                        second,
                        row.line(),
                        views,
                        unusedHash(row) ^ details.labelsHash(),
                        hidden,
                        details)
                .encode());
    }

    private LocalDateTime day(InputRow row, TimeCells cells) {
        String text = TimeCells.join(row.value(Field.VIEWED_ON), row.value(Field.VIEWED_AT));
        LocalDateTime day = cells.local(text);
        if (day.getYear() < 1970 || day.toLocalDate().isAfter(LocalDate.ofInstant(options.now(), EARLIEST_ZONE))) {
            throw new BadRow("viewedAt must be a date between 1970 and today", text);
        }
        return day;
    }

    private int unusedHash(InputRow row) {
        int hash = 0;
        for (int place : unusedPlaces) {
            hash = (int) HASH.hashLongLongToLong(hash, HASH.hashCharsToLong(row.value(place)));
        }
        return hash;
    }

    @Override
    void compareRows() {
        sums.end();
        if (includedLog != null) {
            includedLog.forEachView(view -> rows.add(
                    VideoRow.ofLogged(view, days == null ? 0 : secondOf(view)).encode()));
        }
        combine(counts, command -> size++, unhide -> counts.doesNotUnhide());
    }

    private long secondOf(View view) {
        return LocalDateTime.ofInstant(
                        Instant.ofEpochMilli(view.viewedAtMillis()),
                        Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC))
                .toEpochSecond(ZoneOffset.UTC);
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void load(Consumer<Command> commands, Consumer<View> views) {
        combine(new RowCounts(alreadyReported -> {}), commands, unhide -> {});
    }

    @Override
    public long keptHidden(Set<VideoId> hidden) {
        Set<VideoId> kept = new HashSet<>();
        combine(new RowCounts(alreadyReported -> {}), command -> {}, unhide -> {
            VideoId video = VideoId.ofUtf8(unhide.getVideoId());
            if (hidden.contains(video)) {
                kept.add(video);
            }
        });
        return kept.size();
    }

    /** A catalogue is often a dump of a table that knows nothing of takedowns, so unhiding needs leave. */
    private void combine(RowCounts into, Consumer<Command> commands, Consumer<Command> withheld) {
        VideoCombiner combiner = new VideoCombiner(options.duplicates(), days != null, into, command -> {
            boolean unhides = command.hasHidden() && !command.getHidden();
            (unhides && !options.unhide() ? withheld : commands).accept(command);
        });
        rows.forEach(record -> combiner.add(VideoRow.decode(record)));
        combiner.end();
    }
}
