package io.podium.transfer.read;

import io.podium.core.column.ColumnName;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.Names;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a header's names mean.
 *
 * @param places where each field that is used stands among the names
 * @param chosen the user's choices that apply to this header
 */
public record Columns(FileKind kind, List<String> names, Map<Field, Integer> places, Map<Field, ColumnChoice> chosen) {
    private static final Set<String> ROW_IDS = Set.of("id", "uuid");
    private static final Set<String> CATALOGUE_DATES = Set.of("createdat", "date", "day");
    private static final Set<String> DAYS = Set.of("date", "day", "viewdate", "eventdate");
    private static final Set<String> TIMES_OF_DAY = Set.of("time", "viewtime", "eventtime");
    private static final List<String> EXPORTED =
            List.of("videoId", "country", "views", "title", "url", "thumbnailUrl", "hidden");

    /** Empty if the names are not a header. */
    static Optional<Columns> of(List<String> names, ReadOptions options) {
        Map<Field, ColumnChoice> chosen = new EnumMap<>(Field.class);
        Map<Field, Integer> places = new EnumMap<>(Field.class);
        for (ColumnChoice choice : options.columns()) {
            int place = placeOf(choice.name(), names);
            if (choice.name().isEmpty()) {
                chosen.put(choice.field(), choice);
                places.remove(choice.field());
            } else if (place >= 0) {
                chosen.put(choice.field(), choice);
                places.put(choice.field(), place);
            } else if (!options.shared()) {
                return Optional.empty();
            }
        }
        addUsualNames(names, places, chosen.keySet());
        if (!places.containsKey(Field.VIDEO_ID)) {
            return Optional.empty();
        }
        return FileKind.of(places.keySet()).map(kind -> {
            Columns columns = new Columns(kind, names, places, chosen);
            if (!chosen.containsKey(Field.VIEWED_ON)
                    && !chosen.containsKey(Field.VIEWED_AT)
                    && !TIMES_OF_DAY.contains(Names.key(columns.nameOf(Field.VIEWED_AT)))) {
                places.remove(Field.VIEWED_ON);
            }
            if (options.daily() && !options.shared() && kind != FileKind.TOTALS) {
                throw new TransferException("--daily needs a column of counts. Name it, as in --column views=Plays.");
            }
            columns.refuseGuesses(chosen.keySet());
            places.keySet().removeIf(field -> !kind.fields().contains(field) && !(options.daily() && field.isTime()));
            if (options.daily() && kind == FileKind.TOTALS && !places.containsKey(Field.VIEWED_AT)) {
                throw new TransferException("--daily needs a column of dates. Name it, as in --column viewedAt=Datum.");
            }
            columns.refuseTwins();
            return columns;
        });
    }

    private static void addUsualNames(List<String> names, Map<Field, Integer> places, Set<Field> chosen) {
        List<String> keys = names.stream().map(Names::key).toList();
        for (Field field : Field.values()) {
            if (!chosen.contains(field)) {
                IntStream described = IntStream.range(0, names.size())
                        .filter(place -> field == Field.WATCHED_SEC && WatchTimeNames.isPlain(names.get(place)));
                IntStream.concat(field.keys().stream().mapToInt(keys::indexOf), described)
                        .filter(place -> place >= 0 && !places.containsValue(place))
                        .findFirst()
                        .ifPresent(place -> places.put(field, place));
            }
        }
    }

    /** Where a name stands, spelt as it is or else in any way; -1 if nowhere. */
    static int placeOf(String name, List<String> names) {
        return names.contains(name)
                ? names.indexOf(name)
                : names.stream().map(Names::key).toList().indexOf(Names.key(name));
    }

    /** A log cannot be taken back, so a file is read as one only if its names leave no doubt. */
    private void refuseGuesses(Set<Field> chosen) {
        if (kind != FileKind.LOG) {
            return;
        }
        String time = nameOf(Field.VIEWED_AT);
        if (!chosen.contains(Field.VIEWED_AT)
                && CATALOGUE_DATES.contains(Names.key(time))
                && !places.containsKey(Field.SESSION_ID)
                && (places.containsKey(Field.TITLE) || places.keySet().stream().anyMatch(Field::isErasable))) {
            throw new TransferException(
                    "The column %s may be when a video was viewed or when it was made. Give --column 'viewedAt=%s' for a log of views, or --column viewedAt= for a catalogue."
                            .formatted(BadRow.quote(time), time));
        }
        if (!chosen.contains(Field.VIEWED_AT)
                && DAYS.contains(Names.key(time))
                && !places.containsKey(Field.SESSION_ID)
                && !unusedNames().isEmpty()) {
            throw new TransferException(
                    "A row may be one view or a day's total. Give --column 'viewedAt=%s' for a log of views, or name the count, as in --column 'views=%s' --daily."
                            .formatted(time, unusedNames().get(0)));
        }
        if (!chosen.contains(Field.WATCHED_SEC) && !places.containsKey(Field.WATCHED_SEC)) {
            for (String name : unusedNames()) {
                if (WatchTimeNames.isLikely(name)) {
                    throw new TransferException(
                            "The column %s may decide whether a view counts. Give --column 'watchedSec=%s' if it is the time watched (add :ms, :min or :h unless it is in seconds or its name says so), or --column watchedSec= to count every row."
                                    .formatted(BadRow.quote(name), name));
                }
            }
        }
        String id = nameOf(Field.VIDEO_ID);
        if (!chosen.contains(Field.VIDEO_ID) && ROW_IDS.contains(Names.key(id))) {
            throw new TransferException(
                    "In a log the column %s may identify the row or the video. Name the video's column, as in --column videoId=%s."
                            .formatted(BadRow.quote(id), id));
        }
    }

    private void refuseTwins() {
        for (Field field : places.keySet()) {
            if (Collections.frequency(names, nameOf(field)) > 1) {
                throw new TransferException(
                        "The header has two columns named " + BadRow.quote(nameOf(field)) + ". Rename or remove one.");
            }
        }
    }

    static TransferException notFound(List<String> names, ReadOptions options) {
        return options.columns().stream()
                .map(ColumnChoice::name)
                .filter(name -> !options.shared() && !name.isEmpty() && placeOf(name, names) < 0)
                .findFirst()
                .map(name -> lacks(name, names, "--column"))
                .orElseGet(() ->
                        new TransferException("The file needs a header with videoId, and with views, viewedAt or title."
                                + list(names) + " Map other names as in --column videoId=item."));
    }

    static TransferException lacks(String name, List<String> names, String option) {
        return new TransferException(
                "The file has no column " + BadRow.quote(name) + "." + list(names) + " Check " + option + ".");
    }

    private static String list(List<String> names) {
        return names.isEmpty()
                ? ""
                : " The header seems to be "
                        + names.stream().limit(40).map(BadRow::quote).collect(Collectors.joining(", ")) + ".";
    }

    /** Whether {@code podium export} wrote the file, so that every row is a video's. */
    public boolean isExport() {
        return Collections.indexOfSubList(names, EXPORTED) == 0;
    }

    /** A field's column, with the unit that the user has given it. */
    public ColumnName column(Field field) {
        ColumnChoice choice = chosen.get(field);
        return new ColumnName(
                nameOf(field), choice == null ? null : choice.column().givenUnit());
    }

    public String nameOf(Field field) {
        Integer place = places.get(field);
        return place == null ? "" : names.get(place);
    }

    public List<String> unusedNames() {
        return unusedPlaces().mapToObj(names::get).toList();
    }

    /** Leaves out the columns with no name, which are padding or a row number. */
    public IntStream unusedPlaces() {
        return IntStream.range(0, names.size())
                .filter(place ->
                        !places.containsValue(place) && !names.get(place).isEmpty());
    }
}
