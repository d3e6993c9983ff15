package io.podium.transfer.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.read.InputFile.Line;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Separated values. The header is the first line that names the columns, under whichever separator makes it do so. */
final class CsvTable extends GridTable {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    /** FastCSV cannot turn quoting off, so it is given a quote that no text contains. */
    private static final char NO_QUOTE = '\uFFFF';

    private final InputFile file;
    private final char separator;
    private final boolean quotes;
    private final int headerLine;

    private CsvTable(InputFile file, Columns columns, ReadOptions options, char separator, long headerLine) {
        super(columns, options.where());
        this.file = file;
        this.separator = separator;
        this.quotes = options.quotes();
        this.headerLine = Math.toIntExact(headerLine);
    }

    static CsvTable open(InputFile file, List<Line> head, ReadOptions options) {
        List<String> likeliest = List.of();
        for (Line line : head.subList(0, Math.min(head.size(), MAX_LINES_ABOVE_HEADER + 1))) {
            for (char separator : SEPARATORS) {
                List<String> names = split(line.text(), dialect(separator, options.quotes()));
                Optional<Columns> columns = Columns.of(names, options);
                if (columns.isPresent()) {
                    return new CsvTable(file, columns.get(), options, separator, line.number());
                }
                likeliest = likelierHeader(likeliest, names);
            }
        }
        throw Columns.notFound(likeliest, options);
    }

    private static CsvReader.CsvReaderBuilder dialect(char separator, boolean quotes) {
        return CsvReader.builder()
                .maxBufferSize(InputFile.MAX_ROW_CHARACTERS)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .skipEmptyLines(false)
                .fieldSeparator(separator)
                .quoteCharacter(quotes ? '"' : NO_QUOTE)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .allowUnclosedQuote(false);
    }

    private static List<String> split(String line, CsvReader.CsvReaderBuilder dialect) {
        try {
            return dialect.ofSingleCsvRecord(line).getFields().stream()
                    .map(CellText::trim)
                    .toList();
        } catch (CsvParseException notWithThisSeparator) {
            return List.of();
        }
    }

    @Override
    public char separator() {
        return separator;
    }

    @Override
    void scanCells(LongConsumer progress, Predicate<GridRow> visitor) throws IOException {
        long lastLine = headerLine;
        try (CsvReader<CsvRecord> reader = dialect(separator, quotes).ofCsvRecord(file.open(progress))) {
            reader.skipLines(headerLine - 1);
            for (CsvRecord record : reader) {
                lastLine = record.getStartingLineNumber();
                if (lastLine > headerLine && !visitor.test(new GridRow(lastLine, record.getFields()))) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            if (e.getCause() instanceof IOException || e.getCause() instanceof UncheckedIOException) {
                throw new IOException(e.getCause().getMessage(), e);
            }
            throw new TransferException(
                    "The row after line " + lastLine
                            + " has a quote that is not closed where its cell ends, or is longer than "
                            + InputFile.MAX_ROW_CHARACTERS
                            + " characters. Mend it, or give --no-quotes if the file does not quote its cells.",
                    e);
        }
    }
}
