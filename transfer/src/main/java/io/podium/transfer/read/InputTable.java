package io.podium.transfer.read;

import io.podium.core.column.RowFilter;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.read.InputFile.Line;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** A file whose format and columns are known. */
public abstract sealed class InputTable permits GridTable, JsonTable {
    private static final int MAX_HEAD_LINES = 1000;
    private static final int MAX_HEAD_CHARACTERS = 4 << 20;

    private final Columns columns;
    private final RowFilter where;
    private final int[] wherePlaces;

    InputTable(Columns columns, RowFilter where) {
        this.columns = columns;
        this.where = where;
        this.wherePlaces = new int[where.names().size()];
        Arrays.setAll(wherePlaces, i -> Columns.placeOf(where.names().get(i), columns.names()));
        for (int i = 0; i < wherePlaces.length; i++) {
            if (wherePlaces[i] < 0) {
                throw Columns.lacks(where.names().get(i), columns.names(), "--where");
            }
        }
    }

    /** Tells the format from the first lines, whatever the file is called. */
    public static InputTable open(InputFile file, ReadOptions options) throws IOException {
        if (SheetTable.isZip(file.file())) {
            return SheetTable.open(file.file(), options);
        }
        if (JsonTable.isArray(file)) {
            return JsonTable.open(file, true, options);
        }
        List<Line> head = head(file);
        if (head.isEmpty()) {
            throw new TransferException("The file is empty. It needs a header and rows.");
        }
        if (head.get(0).text().indexOf('\0') >= 0) {
            throw new TransferException(
                    "The file is not text. Save a workbook as .xlsx or CSV, with no password, or name the encoding with --encoding.");
        }
        for (Line line : head) {
            String text = CellText.trim(line.text());
            if (text.startsWith(AccessLogTable.FIELDS)) {
                return AccessLogTable.open(file, line, options);
            } else if (text.startsWith("{")) {
                return JsonTable.open(file, false, options);
            } else if (!JsonTable.isComment(text)) {
                break;
            }
        }
        return CsvTable.open(file, head, options);
    }

    private static List<Line> head(InputFile file) throws IOException {
        List<Line> head = new ArrayList<>();
        int[] characters = {0};
        file.scanLines(bytes -> {}, line -> {
            head.add(line);
            characters[0] += line.text().length();
            return head.size() < MAX_HEAD_LINES && characters[0] < MAX_HEAD_CHARACTERS;
        });
        return head;
    }

    public Columns columns() {
        return columns;
    }

    /** What stands between two cells. */
    public char separator() {
        return ',';
    }

    /** The zone of times that name none, if the format fixes it. */
    public Optional<ZoneId> zone() {
        return Optional.empty();
    }

    /** Which part of the file is read, as a sentence, if it has others. */
    public Optional<String> part() {
        return Optional.empty();
    }

    /**
     * Visits the rows in order.
     *
     * @param progress is told how many of the file's bytes have been read
     */
    public abstract void scan(LongConsumer progress, RowVisitor visitor) throws IOException;

    /** Applies {@code --where}, and returns whether to go on. */
    final boolean offer(InputRow row, RowVisitor visitor) {
        if ((row.fault() != null && row.all().isEmpty()) || where.keeps(name -> row.value(wherePlaces[name]))) {
            return visitor.row(row);
        }
        visitor.unwanted();
        return true;
    }

    /** The first thing that a cell of these fields shows about the whole file. It is looked for once, if it is asked for. */
    public <T> Supplier<Optional<T>> evidence(List<Field> fields, Function<String, Optional<T>> shownBy) {
        return new Supplier<>() {
            private final List<T> found = new ArrayList<>();
            private boolean searched;

            @Override
            public Optional<T> get() {
                if (!searched) {
                    searched = true;
                    try {
                        scan(bytes -> {}, row -> {
                            fields.forEach(
                                    field -> shownBy.apply(row.value(field)).ifPresent(found::add));
                            return found.isEmpty();
                        });
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
                return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
            }
        };
    }
}
