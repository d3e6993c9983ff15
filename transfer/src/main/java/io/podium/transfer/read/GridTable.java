package io.podium.transfer.read;

import io.podium.core.column.RowFilter;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.CellText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Rows of cells below a header. It tells the table's own rows from what a report puts among and below them. */
abstract sealed class GridTable extends InputTable permits CsvTable, SheetTable, AccessLogTable {
    static final int MAX_LINES_ABOVE_HEADER = 50;

    private static final int MAX_FOOTNOTES = 20;
    private static final Pattern RULE = Pattern.compile("[-=_+:| ]{3,}");
    private static final Pattern ROW_COUNT = Pattern.compile("\\(\\d+ rows?( affected)?\\)");
    private static final Pattern PROSE = Pattern.compile("\\s|\\p{Lo}");

    record GridRow(long line, List<String> cells) {}

    private final List<String> header;
    private final int usedWidth;

    GridTable(Columns columns, RowFilter where) {
        super(columns, where);
        this.header = filled(columns.names());
        this.usedWidth = Collections.max(columns.places().values()) + 1;
    }

    /** Visits every row below the header, the empty ones too, for as long as the visitor returns true. */
    abstract void scanCells(LongConsumer progress, Predicate<GridRow> visitor) throws IOException;

    /** Of the lines that could be a header with unknown names, the first with several names is the likeliest. */
    static List<String> likelierHeader(List<String> earlier, List<String> later) {
        return width(earlier) < 2 && width(later) > width(earlier) ? later : earlier;
    }

    /** How many cells there are up to the last that holds anything. */
    private static int width(List<String> cells) {
        int width = cells.size();
        while (width > 0 && CellText.trim(cells.get(width - 1)).isEmpty()) {
            width--;
        }
        return width;
    }

    private static List<String> filled(List<String> cells) {
        return cells.stream().limit(width(cells)).map(CellText::trim).toList();
    }

    @Override
    public final void scan(LongConsumer progress, RowVisitor visitor) throws IOException {
        Scan scan = new Scan(visitor);
        scanCells(progress, scan);
        scan.prose.forEach(
                row -> visitor.footnote(row.line(), CellText.trim(row.cells().get(0))));
    }

    private final class Scan implements Predicate<GridRow> {
        private final RowVisitor visitor;
        /** Lines of words, which are footnotes unless more of the table follows them. */
        private final List<GridRow> prose = new ArrayList<>();

        private long rows;
        private long gaps;
        private boolean afterGap;

        Scan(RowVisitor visitor) {
            this.visitor = visitor;
        }

        @Override
        public boolean test(GridRow row) {
            List<String> cells = row.cells();
            int width = width(cells);
            if (isLayout(cells, width)) {
                afterGap = true;
                return true;
            }
            if (rows > 0 && isProse(cells, width) && prose.size() < MAX_FOOTNOTES) {
                prose.add(row);
                return true;
            }
            // In a file that is double-spaced, a gap says nothing.
            if (rows > 0 && isAnotherHeader(row, afterGap && 2 * gaps <= rows)) {
                visitor.secondTable(row.line(), CellText.trim(cells.get(0)));
                prose.clear();
                return false;
            }
            rows++;
            gaps += afterGap ? 1 : 0;
            afterGap = false;
            boolean more = true;
            for (GridRow words : prose) {
                more = more && offer(row(words), visitor);
            }
            prose.clear();
            return more && offer(row(row), visitor);
        }
    }

    /** An empty row, a comment, a ruled line, a database's count of rows, or the header again where files were joined. */
    private boolean isLayout(List<String> cells, int width) {
        if (width == 0) {
            return true;
        }
        String first = CellText.trim(cells.get(0));
        if (width == 1
                && (isComment(first, cells.size()) || ROW_COUNT.matcher(first).matches())) {
            return true;
        }
        return first.equals(header.get(0))
                ? filled(cells).equals(header)
                : first.length() >= 3
                        && !Character.isLetterOrDigit(first.charAt(0))
                        && filled(cells).stream().allMatch(RULE.asMatchPredicate());
    }

    /** A spreadsheet pads a comment with empty cells. It pads {@code #NAME?} too, which is no comment. */
    private static boolean isComment(String text, int cells) {
        return text.startsWith("#") && (cells == 1 || text.length() == 1 || text.charAt(1) == ' ');
    }

    private boolean isProse(List<String> cells, int width) {
        return width == 1
                && columns().kind() != FileKind.CATALOGUE
                && PROSE.matcher(CellText.trim(cells.get(0))).find();
    }

    /**
     * A header is all words where a row has a count or a time. That could also be one bad row, so it must besides follow
     * a gap, or repeat the name of that very column. A catalogue's rows are all words, so there it takes both.
     */
    private boolean isAnotherHeader(GridRow row, boolean afterGap) {
        Integer place = columns().places().get(columns().kind() == FileKind.TOTALS ? Field.VIEWS : Field.VIEWED_AT);
        String value = place == null || place >= row.cells().size()
                ? ""
                : CellText.trim(row.cells().get(place));
        if (!afterGap && (place == null || (!value.equals(header.get(place)) && !header.contains(value)))) {
            return false;
        }
        List<String> names = filled(row.cells());
        List<String> words = names.stream().filter(name -> !name.isEmpty()).toList();
        if (words.size() < 2 || !words.stream().allMatch(GridTable::isName)) {
            return false;
        }
        if (columns().places().keySet().stream().map(columns()::nameOf).allMatch(names::contains)) {
            throw new TransferException("Line " + row.line()
                    + " names the columns again, in another way. Split the file there, and import each part.");
        }
        if (place == null) {
            return words.stream().anyMatch(header::contains);
        }
        return words.stream().anyMatch(header::contains)
                || (words.stream().noneMatch(word -> word.chars().anyMatch(Character::isDigit))
                        && (place >= names.size() ? words.size() == row.cells().size() : !value.isEmpty()));
    }

    private static boolean isName(String cell) {
        return Character.isLetter(cell.codePointAt(0)) && !CellText.isMissing(cell);
    }

    private InputRow row(GridRow row) {
        List<String> cells = row.cells();
        Map<Field, String> used = new EnumMap<>(Field.class);
        columns().places().forEach((field, place) -> used.put(field, place < cells.size() ? cells.get(place) : ""));
        InputRow whole = new InputRow(row.line(), used, cells, null, false);
        // Such a row has an unquoted separator in it, or has run into the next: its cells may be in the wrong columns.
        // One with no id is left to be judged as a sum, which Google Analytics labels in a cell past the header.
        if (cells.size() > header.size()
                && width(cells) > header.size()
                && !whole.value(Field.VIDEO_ID).isEmpty()) {
            return InputRow.broken(
                    row.line(), "the row has more cells than the header has names", cells.get(width(cells) - 1));
        }
        // A row that ends early may have lost a cell in the middle, or its end. Only details are safe to do without.
        if (cells.size() < usedWidth && lacksMoreThanDetails(cells.size())) {
            return InputRow.broken(
                    row.line(),
                    "the row has fewer cells than the header",
                    String.join(String.valueOf(separator()), cells));
        }
        return whole;
    }

    private boolean lacksMoreThanDetails(int cells) {
        return columns().places().entrySet().stream()
                .anyMatch(place -> place.getValue() >= cells
                        && !FileKind.CATALOGUE.fields().contains(place.getKey()));
    }
}
