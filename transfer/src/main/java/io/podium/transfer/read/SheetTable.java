package io.podium.transfer.read;

import io.podium.transfer.TransferException;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** One sheet of an {@code .xlsx} workbook. Its rows are streamed; only the workbook's distinct texts are held. */
final class SheetTable extends GridTable {
    private final Path file;
    private final String sheet;
    private final List<String> sheets;
    private final long headerLine;

    private SheetTable(
            Path file, String sheet, List<String> sheets, Columns columns, ReadOptions options, long headerLine) {
        super(columns, options.where());
        this.file = file;
        this.sheet = sheet;
        this.sheets = sheets;
        this.headerLine = headerLine;
    }

    static boolean isZip(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return ReadableWorkbook.isOOXMLZipHeader(Arrays.copyOf(bytes.readNBytes(4), 4));
        }
    }

    static SheetTable open(Path file, ReadOptions options) throws IOException {
        List<String> sheets;
        try (ReadableWorkbook workbook = workbook(file)) {
            sheets = workbook.getSheets()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE
                            || sheet.getName().equals(options.sheet()))
                    .map(Sheet::getName)
                    .toList();
        }
        String chosen = options.sheet();
        if (chosen != null && !sheets.contains(chosen)) {
            throw new TransferException("The workbook has only the sheets " + list(sheets) + ". Check --sheet.");
        }
        List<String> likeliest = List.of();
        for (String sheet : chosen == null ? sheets : List.of(chosen)) {
            List<GridRow> head = new ArrayList<>();
            scan(file, sheet, row -> head.add(row) && head.size() <= MAX_LINES_ABOVE_HEADER);
            for (GridRow row : head) {
                List<String> names = row.cells().stream().map(CellText::trim).toList();
                Optional<Columns> columns = Columns.of(names, options);
                if (columns.isPresent()) {
                    return new SheetTable(file, sheet, sheets, columns.get(), options, row.line());
                }
                likeliest = likelierHeader(likeliest, names);
            }
        }
        throw Columns.notFound(likeliest, options);
    }

    private static ReadableWorkbook workbook(Path file) throws IOException {
        boolean styled;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            if (zip.getEntry("xl/workbook.xml") == null) {
                throw new TransferException(
                        "The file is a zip file, but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.");
            }
            ZipEntry texts = zip.getEntry("xl/sharedStrings.xml");
            if (texts != null && texts.getSize() > Runtime.getRuntime().maxMemory() / 4) {
                throw new TransferException("The workbook's texts take " + (texts.getSize() >> 20)
                        + " MiB, over a quarter of the heap. Save it as CSV, or raise -Xmx in JAVA_OPTS.");
            }
            styled = zip.getEntry("xl/styles.xml") != null;
        }
        return read(() -> new ReadableWorkbook(file.toFile(), new ReadingOptions(styled, false)));
    }

    private static void scan(Path file, String name, Predicate<GridRow> visitor) throws IOException {
        try (ReadableWorkbook workbook = workbook(file);
                Stream<Row> stream =
                        read(() -> workbook.findSheet(name).orElseThrow().openStream())) {
            Iterator<Row> rows = stream.iterator();
            for (boolean more = true; more && read(rows::hasNext); ) {
                Row row = rows.next();
                more = visitor.test(new GridRow(
                        row.getRowNum(), row.stream().map(SheetCells::text).toList()));
            }
        }
    }

    /** The library reports a damaged file with any exception at all. */
    private static <T> T read(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception e) {
            throw new TransferException(
                    "The workbook cannot be read (" + e.getMessage() + "). Save it again as .xlsx, or as CSV.", e);
        }
    }

    private static String list(List<String> sheets) {
        return sheets.stream().map(BadRow::quote).collect(Collectors.joining(", "));
    }

    @Override
    public Optional<String> part() {
        return sheets.size() < 2
                ? Optional.empty()
                : Optional.of("Only the sheet " + BadRow.quote(sheet) + " is read, of " + list(sheets)
                        + ". Name another with --sheet.");
    }

    /** A sheet stores neither its empty rows nor the empty cells at a row's end. */
    @Override
    void scanCells(LongConsumer progress, Predicate<GridRow> visitor) throws IOException {
        long[] lastLine = {headerLine};
        scan(file, sheet, row -> {
            if (row.line() <= headerLine) {
                return true;
            }
            boolean gap = row.line() > lastLine[0] + 1;
            lastLine[0] = row.line();
            List<String> cells = new ArrayList<>(row.cells());
            cells.addAll(Collections.nCopies(Math.max(0, columns().names().size() - cells.size()), ""));
            return (!gap || visitor.test(new GridRow(row.line() - 1, List.of())))
                    && visitor.test(new GridRow(row.line(), cells));
        });
    }
}
