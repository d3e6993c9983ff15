package io.podium.transfer.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.transfer.TransferException;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.read.InputFile.Line;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The W3C's extended log format, which CloudFront and IIS write: a {@code #Fields:} line names the columns. */
final class AccessLogTable extends GridTable {
    static final String FIELDS = "#Fields:";

    private final InputFile file;

    private AccessLogTable(InputFile file, Columns columns, ReadOptions options) {
        super(columns, options.where());
        this.file = file;
    }

    static AccessLogTable open(InputFile file, Line fields, ReadOptions options) {
        List<String> names = names(fields);
        return new AccessLogTable(
                file, Columns.of(names, options).orElseThrow(() -> Columns.notFound(names, options)), options);
    }

    private static List<String> names(Line fields) {
        return List.of(
                CellText.trim(fields.text()).substring(FIELDS.length()).strip().split("\\s+", -1));
    }

    @Override
    public Optional<ZoneId> zone() {
        return Optional.of(ZoneOffset.UTC);
    }

    @Override
    void scanCells(LongConsumer progress, Predicate<GridRow> visitor) throws IOException {
        file.scanLines(progress, line -> {
            String text = CellText.trim(line.text());
            if (text.startsWith(FIELDS) && !names(line).equals(columns().names())) {
                throw new TransferException(
                        "Line " + line.number() + " names other fields. Split the file there, and import each part.");
            }
            return text.startsWith("#")
                    || visitor.test(new GridRow(
                            line.number(),
                            Arrays.stream(text.split(text.indexOf('\t') >= 0 ? "\t" : " ", -1))
                                    .map(AccessLogTable::decode)
                                    .toList()));
        });
    }

    /** A dash is no value. CloudFront writes a space, a percent sign and all that is not ASCII as {@code %xx}. */
    private static String decode(String cell) {
        try {
            return cell.equals("-")
                    ? ""
                    : cell.contains("%") ? URLDecoder.decode(cell.replace("+", "%2B"), UTF_8) : cell;
        } catch (IllegalArgumentException notEscaped) {
            return cell;
        }
    }
}
