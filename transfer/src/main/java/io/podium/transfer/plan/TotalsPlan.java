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
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Totals or a catalogue: rows that say what a video is and has. */
final class TotalsPlan extends ImportPlan {
    private static final Hasher64 HASH = Hashing.xxh3_64();

    private final boolean hasViews;
    private final boolean daily;
    private final int[] unusedPlaces;
    private final DetailsCells detailsCells;
    private final SumRows sums;
    private final @Nullable LogPlan includedLog;
    private long size;

    /** @param includedLog views that are to be loaded besides, and that these totals already include */
    TotalsPlan(InputTable table, ImportOptions options, RowCounts counts, @Nullable LogPlan includedLog) {
        super(table, options, counts);
        this.hasViews = table.columns().kind() == FileKind.TOTALS;
        this.daily = hasViews && table.columns().places().containsKey(Field.VIEWED_AT);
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
        String day = daily ? day(row) : "";
        counts.understood(
                row.line(),
                () -> DetailsCells.describe(
                                details.given().values(),
                                new RowText(video)
                                        .quoting(Field.VIEWED_AT, day)
                                        .with(Field.COUNTRY, country)
                                        .with(Field.VIEWS, hasViews ? views : ""))
                        .with(Field.HIDDEN, hidden == null ? "" : hidden)
                        .toString());
        long dayHash = daily ? HASH.hashCharsToLong(day) : 0;
        rows.add(new VideoRow(
                        video,
                        country,
                        dayHash,
                        row.line(),
                        views,
                        unusedHash(row) ^ details.labelsHash(),
                        hidden,
                        details)
                .encode());
    }

    /** Days are only told apart, so any way to write them will do. */
    private static String day(InputRow row) {
        String day = TimeCells.join(row.value(Field.VIEWED_ON), row.value(Field.VIEWED_AT));
        if (day.chars().noneMatch(Character::isDigit)) {
            throw new BadRow("viewedAt must be a date", day);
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
            includedLog.forEachView(view -> rows.add(VideoRow.ofLogged(view).encode()));
        }
        combine(counts, command -> size++, unhide -> counts.doesNotUnhide());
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
        VideoCombiner combiner = new VideoCombiner(options.duplicates(), into, command -> {
            boolean unhides = command.hasHidden() && !command.getHidden();
            (unhides && !options.unhide() ? withheld : commands).accept(command);
        });
        rows.forEach(record -> combiner.add(VideoRow.decode(record)));
        combiner.end();
    }
}
