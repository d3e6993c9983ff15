package io.podium.transfer.plan;

import io.podium.core.Country;
import io.podium.core.Sessions;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.WatchRule;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.CountryCodes;
import io.podium.transfer.cell.Names;
import io.podium.transfer.cell.RowLabels;
import io.podium.transfer.cell.TimeCells;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.InputRow;
import io.podium.transfer.read.InputTable;
import io.podium.transfer.sort.ExternalSort;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A log of past views. Rows are sorted by session, video and line to apply the repeat rule in the file's order. Those that
 * count are then sorted by time, so that each batch touches few of the counter's buckets.
 * Rows that have neither a session nor a playback are views of their own, and are left to {@link SessionlessRows}.
 */
final class LogPlan extends ImportPlan {
    private static final long CLOCK_SKEW_MILLIS = 60_000;

    /** What a table of users holds for a viewer who is not signed in. They are many people, not one session. */
    private static final Set<String> GUESTS = Set.of("0", "-1", "guest", "anonymous");

    private static final Set<String> INFINITY = Set.of("inf", "infinity");

    private final TimeCells times;
    private final boolean sessionsAreUsers;
    private final TimeUnit watchedUnit;
    private final TimeUnit durationUnit;
    private final ExternalSort counted;
    private final ExternalSort countedSessionless;
    private final ExternalSort sessionless;
    private long size;

    LogPlan(InputTable table, ImportOptions options, RowCounts counts) {
        super(table, options, counts);
        this.times = viewingTimes(table, options);
        this.watchedUnit = table.columns().column(Field.WATCHED_SEC).lengthUnit();
        this.durationUnit = table.columns().column(Field.DURATION_SEC).lengthUnit();
        this.sessionsAreUsers =
                Names.key(table.columns().nameOf(Field.SESSION_ID)).startsWith("user");
        this.counted = newSort(options);
        this.sessionless = newSort(options);
        this.countedSessionless = newSort(options);
    }

    @Override
    void add(InputRow row) {
        if (isSetAside(row)) {
            return;
        }
        VideoId video = row.video();
        String time = TimeCells.join(row.value(Field.VIEWED_ON), row.value(Field.VIEWED_AT));
        long viewedAt = times.epochMillis(time);
        if (viewedAt < 0 || viewedAt > options.now().toEpochMilli() + CLOCK_SKEW_MILLIS) {
            throw new BadRow("viewedAt must lie between 1970 and now", time);
        }
        Country country =
                Country.parse(CountryCodes.of(row.value(Field.COUNTRY))).orElse(Country.WORLD);
        String user = row.token(Field.SESSION_ID);
        String playback = row.token(Field.PLAYBACK_ID);
        boolean anonymous = user.isEmpty() || (sessionsAreUsers && GUESTS.contains(user.toLowerCase(Locale.ROOT)));
        String session = anonymous ? playback : user;
        double watchedSec = seconds(row, Field.WATCHED_SEC, watchedUnit);
        double durationSec = seconds(row, Field.DURATION_SEC, durationUnit);
        boolean longEnough = WatchRule.counts(watchedSec, durationSec, options.minWatchedSec());
        counts.understood(
                row.line(),
                () -> new RowText(video)
                                .with(Field.VIEWED_AT, Instant.ofEpochMilli(viewedAt))
                                .with(Field.COUNTRY, country.code())
                                .quoting(Field.SESSION_ID, anonymous ? "" : user)
                                .quoting(Field.PLAYBACK_ID, playback)
                                .withSeconds(Field.WATCHED_SEC, watchedSec)
                                .withSeconds(Field.DURATION_SEC, durationSec)
                        + (longEnough ? "" : " (too brief)"));
        if (!longEnough) {
            counts.watchedTooBriefly();
        } else if (session.isEmpty()) {
            sessionless.add(new LogRow(new View(video, 0, country, viewedAt), row.line()).encode());
        } else {
            long hash = Sessions.hash(session);
            long playbackHash = playback.isEmpty() ? View.NO_PLAYBACK : Sessions.hash(playback);
            rows.add(new LogRow(new View(video, hash, country, viewedAt, playbackHash), row.line())
                    .encode(hash, video.hash(), row.line()));
        }
    }

    /** A row whose id is a word such as {@code Total} is left out only where it cannot be a view. */
    private boolean isSetAside(InputRow row) {
        String id = row.value(Field.VIDEO_ID);
        if (RowLabels.isBracketed(id)) {
            counts.setAside(row.line(), RowCounts.Aside.REMAINDER, id, VideoRow.NO_VIEWS);
        } else if (CellText.isMissing(row.value(Field.VIEWED_AT)) && RowLabels.isSum(id)) {
            counts.setAside(row.line(), RowCounts.Aside.SUM, id, VideoRow.NO_VIEWS);
        } else if (!row.literal() && RowLabels.isEnglishSum(id)) {
            throw doubtfulSum(row);
        } else {
            return false;
        }
        return true;
    }

    /** A length that is not given is no obstacle to counting. Players report a live stream's as 0 or infinity. */
    private double seconds(InputRow row, Field field, TimeUnit unit) {
        String text = row.value(field);
        boolean endless = field == Field.DURATION_SEC && INFINITY.contains(text.toLowerCase(Locale.ROOT));
        double seconds = endless || CellText.isMissing(text)
                ? Double.POSITIVE_INFINITY
                : numbers.seconds(text, field.label(), unit);
        return field == Field.DURATION_SEC && seconds == 0 ? Double.POSITIVE_INFINITY : seconds;
    }

    @Override
    void compareRows() {
        applyRepeatRule(row -> count(row, counted), counts::repeat);
    }

    /** Visits every view that the log holds, imported before or not. Call it before {@link #leaveOutImported}. */
    void forEachView(Consumer<View> visitor) {
        applyRepeatRule(row -> visitor.accept(row.view()), () -> {});
        sessionless.forEach(record -> visitor.accept(LogRow.decode(record, 0).view()));
    }

    private void applyRepeatRule(Consumer<LogRow> views, Runnable repeats) {
        CountedViews pair = new CountedViews();
        rows.forEach(record -> {
            LogRow row = LogRow.decode(record, 3);
            if (pair.admit(row.view())) {
                views.accept(row);
            } else {
                repeats.run();
            }
        });
    }

    @Override
    public void leaveOutImported(ImportHistory history) {
        rows.close();
        long known = countKnown(history);
        counts.importedBefore(known
                + new SessionlessRows(options, history, row -> count(row, countedSessionless)).compare(sessionless));
        sessionless.close();
    }

    /** The counter passes over these by itself, so this is only for the summary, and a server that cannot say stops nothing. */
    private long countKnown(ImportHistory history) {
        long[] known = {0};
        if (size > 0 && history.isAvailable()) {
            HistoryLookup lookup = new HistoryLookup(history);
            counted.forEach(record -> lookup.ask(LogRow.decode(record, 0).view(), is -> known[0] += is ? 1 : 0));
            lookup.flush();
        }
        return known[0];
    }

    private void count(LogRow row, ExternalSort into) {
        into.add(row.encode());
        size++;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void load(Consumer<Command> commands, Consumer<View> views) {
        for (ExternalSort part : List.of(counted, countedSessionless)) {
            part.forEach(record -> views.accept(LogRow.decode(record, 0).view()));
        }
    }

    @Override
    public void close() {
        super.close();
        counted.close();
        countedSessionless.close();
        sessionless.close();
    }
}
