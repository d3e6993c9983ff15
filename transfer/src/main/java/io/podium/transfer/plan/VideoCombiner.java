package io.podium.transfer.plan;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.BadRow;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns each video's rows, which arrive sorted by country, day and line, into its commands. */
final class VideoCombiner {
    private final @Nullable Duplicates duplicates;
    private final RowCounts counts;
    private final Consumer<Command> commands;
    private final boolean daily;

    /** By day; all under 0 unless rows are days. */
    private final Map<Integer, Map<Country, Long>> totals = new TreeMap<>();

    private final DetailsCombiner details = new DetailsCombiner();
    private final IncludedViews included = new IncludedViews();

    private @Nullable VideoId video;
    // The first row of the current video, country and day, and what those rows come to.
    private @Nullable VideoRow first;
    private long views;
    // The video's last row in the file that says whether it is hidden.
    private @Nullable VideoRow flagged;

    VideoCombiner(@Nullable Duplicates duplicates, boolean daily, RowCounts counts, Consumer<Command> commands) {
        this.duplicates = duplicates;
        this.daily = daily;
        this.counts = counts;
        this.commands = commands;
    }

    void add(VideoRow row) {
        if (!row.video().equals(video)) {
            endVideo();
            video = row.video();
        }
        if (row.isLogged()) {
            included.add(row.day(), countryOf(row));
            return;
        }
        if (first != null
                && first.countryCode().equals(row.countryCode())
                && first.localSecond() == row.localSecond()) {
            addDuplicate(first, row);
        } else {
            endCountry();
            first = row;
            views = row.views();
        }
        details.add(row);
        if (row.hidden() != null) {
            flagged = later(flagged, row);
        }
    }

    private void addDuplicate(VideoRow original, VideoRow row) {
        if (duplicates == null && row.views() != views) {
            counts.conflict(
                    row.line(),
                    "%s has %d views here, but %d on line %d"
                            .formatted(name(row), row.views(), views, original.line()));
            return;
        }
        if (duplicates == null && views > 0 && row.unusedHash() != original.unusedHash()) {
            counts.conflict(
                    row.line(),
                    "%s has %d views here and on line %d, but the rows differ in another column"
                            .formatted(name(row), views, original.line()));
            return;
        }
        counts.repeat();
        if (duplicates != null && row.views() != VideoRow.NO_VIEWS) {
            views = withinLimit(duplicates.combine(views, row.views()), row);
        }
    }

    private static VideoRow later(@Nullable VideoRow held, VideoRow offered) {
        return held == null || held.line() < offered.line() ? offered : held;
    }

    /** Codes that are no country's all add to the views without a country. */
    private void endCountry() {
        VideoRow row = first;
        if (row != null && row.views() != VideoRow.NO_VIEWS) {
            totals.computeIfAbsent(row.day(), day -> new TreeMap<>())
                    .merge(countryOf(row), views, (held, more) -> withinLimit(held + more, row));
        }
    }

    private static Country countryOf(VideoRow row) {
        return Country.parse(row.countryCode()).orElse(Country.WORLD);
    }

    void end() {
        endVideo();
        included.report(counts);
    }

    /** The flags go first, so that a hidden or private video is not listed for a moment. */
    private void endVideo() {
        endCountry();
        included.takeOff(totals);
        if (first == null) {
            return;
        }
        Command.Builder command = Commands.on(first.video());
        if (flagged != null) {
            commands.accept(
                    command.setHidden(Boolean.TRUE.equals(flagged.hidden())).build());
        }
        details.take().map(edit -> edit.into(command.clone()).build()).ifPresent(commands);
        if (daily) {
            rollups(command);
        } else {
            totals.getOrDefault(0, Map.of())
                    .forEach((country, total) -> commands.accept(command.setBaseline(Baseline.newBuilder()
                                    .setCountry(country.number())
                                    .setViews(total)
                                    .build())
                            .build()));
        }
        totals.clear();
        first = null;
        flagged = null;
    }

    /** A command replaces each day that it names, so no day is split between two. */
    private void rollups(Command.Builder command) {
        DayViews.Builder days = DayViews.newBuilder();
        totals.forEach((day, countries) -> {
            if (days.getDaysCount() + countries.size() > Commands.MAX_CELLS) {
                commands.accept(command.setRollup(days).build());
                days.clear();
            }
            countries.forEach((country, total) ->
                    days.addDays(day).addCountries(country.number()).addViews(total));
        });
        if (days.getDaysCount() > 0) {
            commands.accept(command.setRollup(days).build());
        }
    }

    private static long withinLimit(long sum, VideoRow row) {
        if (sum > Commands.MAX_BASELINE) {
            throw new TransferException("Line %d: the views of %s add up to more than %d. Check its rows."
                    .formatted(row.line(), name(row), Commands.MAX_BASELINE));
        }
        return sum;
    }

    private static String name(VideoRow row) {
        return BadRow.quote(row.video().toString()) + (row.countryCode().isEmpty() ? "" : " in " + row.countryCode());
    }
}
