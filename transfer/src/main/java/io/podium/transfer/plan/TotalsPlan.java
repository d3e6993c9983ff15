package io.podium.transfer.plan;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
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
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Totals or a catalogue: rows that say what a video is and has. */
final class TotalsPlan extends ImportPlan {
    private static final Hasher64 HASH = Hashing.xxh3_64();

    private final boolean hasViews;
    private final boolean daily;
    private final int[] unusedPlaces;
    private final SumRows sums;
    private final @Nullable LogPlan includedLog;
    private long size;

    /** @param includedLog views that are to be loaded besides, and that these totals already include */
    TotalsPlan(InputTable table, ImportOptions options, RowCounts counts, @Nullable LogPlan includedLog) {
        super(table, options, counts);
        this.hasViews = table.columns().kind() == FileKind.TOTALS;
        this.daily = hasViews && table.columns().places().containsKey(Field.VIEWED_AT);
        this.unusedPlaces = table.columns().unusedPlaces().toArray();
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
        Details details = Details.newBuilder()
                .setTitle(row.text(Field.TITLE))
                .setUrl(link(row, Field.URL))
                .setThumbnailUrl(link(row, Field.THUMBNAIL_URL))
                .build();
        Boolean hidden = hidden(row.value(Field.HIDDEN));
        if (details.getSerializedSize() > 0) {
            check(video, details, row);
        } else if (!hasViews && hidden == null) {
            counts.saysNothing();
            return;
        }
        String country = CountryCodes.of(row.value(Field.COUNTRY));
        String day = daily ? day(row) : "";
        counts.understood(
                row.line(),
                () -> new RowText(video)
                        .quoting(Field.VIEWED_AT, day)
                        .with(Field.COUNTRY, country)
                        .with(Field.VIEWS, hasViews ? views : "")
                        .quoting(Field.TITLE, details.getTitle())
                        .quoting(Field.URL, details.getUrl())
                        .quoting(Field.THUMBNAIL_URL, details.getThumbnailUrl())
                        .with(Field.HIDDEN, hidden == null ? "" : hidden)
                        .toString());
        long dayHash = daily ? HASH.hashCharsToLong(day) : 0;
        rows.add(new VideoRow(video, country, dayHash, row.line(), views, unusedHash(row), hidden, details).encode());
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

    private static void check(VideoId video, Details details, InputRow row) {
        try {
            Commands.check(Commands.on(video).setDetails(details).build());
        } catch (IllegalArgumentException e) {
            // The rule begins with the name of its field.
            String rule = String.valueOf(e.getMessage());
            throw Field.parse(rule.split(" ", 2)[0])
                    .map(field -> new BadRow(
                            rule + " (ignore the column with --column " + field.label() + "=)", row.value(field)))
                    .orElseGet(() -> new BadRow(rule, ""));
        }
    }

    private static String link(InputRow row, Field field) {
        return CellText.isMissing(row.value(field)) ? "" : row.text(field);
    }

    private static @Nullable Boolean hidden(String text) {
        return CellText.isMissing(text)
                ? null
                : switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "yes", "y", "1", "1.0" -> Boolean.TRUE;
                    case "false", "f", "no", "n", "0", "0.0" -> Boolean.FALSE;
                    default -> throw new BadRow("hidden must be true, false or empty", text);
                };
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
