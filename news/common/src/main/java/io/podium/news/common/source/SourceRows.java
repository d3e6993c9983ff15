package io.podium.news.common.source;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Sources as lines of {@code URL [topic] [country=VN] [zone=Asia/Ho_Chi_Minh] [publisher=NAME]}, or as a spreadsheet saves
 * the same cells. A header can name the columns in any order, and whatever stands above it is a title.
 */
final class SourceRows {
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');
    private static final int MAX_LINES_ABOVE_HEADER = 50;
    private static final Pattern URL = Pattern.compile("(?i)(https?|feed):/");
    private static final Pattern BARE_HOST = Pattern.compile("[\\w-]+(\\.[\\w-]+)*\\.[a-zA-Z]{2,}([/:]\\S*)?");
    private static final Pattern OPTION = Pattern.compile("(?i)(?:^|\\s)(country|zone|publisher)=(\\S*)");
    private static final Pattern PADDING = Pattern.compile("^[\\s\\p{Z}]+|[\\s\\p{Z}]+$");
    private static final List<String> COLUMNS = List.of("url", "topic", "country", "zone", "name", "publisher");

    /** The slugs of the headings that each column goes by. The first heading wins, of those that match the first pattern. */
    private static final Map<String, List<String>> HEADINGS = Map.of(
            "url", List.of("(feed|rss|atom|xml)-?(url|link|address)", "url", "feed|rss", "link|address|source-url"),
            "topic", List.of("topic", "category|folder|section"),
            "country", List.of("country(-?code)?"),
            "zone", List.of("(time-?)?zone"),
            "name", List.of("name", "(feed-|source-)?(name|title)"),
            "publisher", List.of("publisher"));

    private record Row(int line, List<String> cells) {}

    private SourceRows() {}

    static List<Source> read(String text) {
        List<String> lines = text.lines().toList();
        for (int i = 0;
                i < Math.min(lines.size(), MAX_LINES_ABOVE_HEADER + 1) && !beginsWithAddress(lines.get(i));
                i++) {
            for (char separator : SEPARATORS) {
                List<String> header = headings(lines.get(i), separator);
                if (header.size() > 1 && columnsOf(header).containsKey("url")) {
                    return underHeader(header, rows(lines, i + 1, separator));
                }
            }
        }
        return withoutHeader(
                separatorOf(lines).map(mark -> rows(lines, 0, mark)).orElseGet(() -> typedRows(lines)));
    }

    private static boolean beginsWithAddress(String line) {
        return URL.matcher(line.replace("\"", "").strip()).lookingAt();
    }

    private static List<String> headings(String line, char separator) {
        return URL.matcher(line).find()
                ? List.of()
                : Arrays.stream(line.split(Pattern.quote(String.valueOf(separator)), -1))
                        .map(Topic::slugOf)
                        .toList();
    }

    private static Map<String, Integer> columnsOf(List<String> header) {
        Map<String, Integer> columns = new HashMap<>();
        HEADINGS.forEach((column, patterns) -> patterns.stream()
                .flatMap(pattern -> IntStream.range(0, header.size())
                        .filter(i -> header.get(i).matches(pattern))
                        .boxed())
                .findFirst()
                .ifPresent(place -> columns.put(column, place)));
        return columns;
    }

    /** Lists that were pasted together repeat the header. */
    private static List<Source> underHeader(List<String> header, List<Row> rows) {
        Map<String, Integer> columns = columnsOf(header);
        List<Source> sources = new ArrayList<>();
        for (Row row : rows) {
            if (row.cells().stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw FeedsFile.badLine(
                        row.line(),
                        new IllegalArgumentException(
                                "there are more cells than the header has columns. Put a cell that holds the separator in quotation marks"));
            }
            if (!row.cells().stream().map(Topic::slugOf).toList().equals(header)) {
                sources.add(source(columns, row));
            }
        }
        return sources;
    }

    private static List<Source> withoutHeader(List<Row> rows) {
        return rows.stream()
                .map(row -> new Row(
                        row.line(),
                        row.cells().stream().dropWhile(String::isEmpty).toList()))
                .dropWhile(row ->
                        row.cells().stream().noneMatch(cell -> URL.matcher(cell).find())
                                && !BARE_HOST.matcher(row.cells().get(0)).matches())
                .map(row -> source(columnsOf(COLUMNS), row))
                .toList();
    }

    /** A spreadsheet writes its separator in every row. One that stands in an address is followed by more of the address. */
    private static Optional<Character> separatorOf(List<String> lines) {
        List<String> rows = lines.stream()
                .map(String::strip)
                .filter(line -> !line.startsWith("#") && URL.matcher(line).find())
                .toList();
        return SEPARATORS.stream()
                .filter(mark -> {
                    Pattern endsAddress = Pattern.compile(
                            "(?i):/[^\\s?]* *[%1$s][^./=&?%1$s]*([%1$s]|$)|\"[%1$s]|^[^:]*[%1$s]\\s*\"?https?:/"
                                    .formatted(mark));
                    return rows.stream()
                                    .anyMatch(row -> endsAddress.matcher(row).find())
                            && rows.stream().allMatch(row -> row.indexOf(mark) >= 0 || !row.contains(" "));
                })
                .findFirst();
    }

    /** The rows that hold anything, after so many lines. */
    private static List<Row> rows(List<String> lines, int skipped, char separator) {
        CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .allowUnclosedQuote(false)
                .ofCsvRecord(lines.stream()
                        .skip(skipped)
                        .map(SourceRows::withoutComment)
                        .collect(joining("\n")));
        List<Row> rows = new ArrayList<>();
        int line = skipped;
        try {
            for (CsvRecord record : reader) {
                line = skipped + Math.toIntExact(record.getStartingLineNumber());
                rows.add(new Row(
                        line,
                        record.getFields().stream().map(SourceRows::trimmed).toList()));
            }
        } catch (CsvParseException e) {
            throw FeedsFile.badLine(
                    line + 1, new IllegalArgumentException("a quotation mark is not closed where its cell ends", e));
        }
        rows.removeIf(row -> row.cells().stream().allMatch(String::isEmpty));
        return rows;
    }

    /** An address, and the rest of the line. */
    private static List<Row> typedRows(List<String> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> new Row(
                        i + 1,
                        Arrays.stream(trimmed(withoutComment(lines.get(i))).split("[\\s\\p{Z}]+", 2))
                                .map(word -> word.replaceAll("^\"(.*)\"$", "$1"))
                                .toList()))
                .filter(row -> !row.cells().get(0).isEmpty())
                .toList();
    }

    private static String withoutComment(String line) {
        return line.stripLeading().startsWith("#") ? "" : line;
    }

    private static String trimmed(String cell) {
        return PADDING.matcher(cell).replaceAll("");
    }

    private static Source source(Map<String, Integer> columns, Row row) {
        Map<String, String> values = new HashMap<>();
        columns.forEach((column, place) -> {
            String cell = place < row.cells().size() ? row.cells().get(place) : "";
            String rest = column.equals("url")
                    ? cell
                    : OPTION.matcher(cell).replaceAll(option -> {
                        values.put(option.group(1).toLowerCase(Locale.ROOT), option.group(2));
                        return "";
                    });
            if (!rest.isBlank()) {
                values.put(column, rest);
            }
        });
        UnaryOperator<String> value = column -> values.getOrDefault(column, "");
        try {
            return Source.of(
                            value.apply("url"),
                            value.apply("name"),
                            value.apply("topic"),
                            value.apply("country"),
                            value.apply("zone"))
                    .publishedBy(value.apply("publisher"));
        } catch (IllegalArgumentException e) {
            throw FeedsFile.badLine(row.line(), e);
        }
    }
}
