package io.podium.transfer.plan;

import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.DateOrder;
import io.podium.transfer.cell.DecimalMark;
import io.podium.transfer.cell.NumberCells;
import io.podium.transfer.cell.TimeCells;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.FileKind;
import io.podium.transfer.read.InputRow;
import io.podium.transfer.read.InputTable;
import io.podium.transfer.read.RowVisitor;
import io.podium.transfer.sort.ExternalSort;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file that has been read to its end and checked, held in sorted form until it is loaded. */
public abstract sealed class ImportPlan implements Closeable permits TotalsPlan, LogPlan {
    private static final long SORT_MEMORY_BYTES = 32 << 20;

    final ImportOptions options;
    final RowCounts counts;
    final NumberCells numbers;
    final ExternalSort rows;

    ImportPlan(InputTable table, ImportOptions options, RowCounts counts) {
        this.options = options;
        this.counts = counts;
        this.numbers = new NumberCells(
                given(
                        options.decimalMark(),
                        table.evidence(
                                List.of(Field.VIEWS, Field.WATCHED_SEC, Field.DURATION_SEC), DecimalMark::shownBy)),
                table.separator());
        this.rows = newSort(options);
    }

    /** Reads the whole file, and tells {@code progress} how many of its bytes have been read. */
    public static ImportPlan check(InputTable table, ImportOptions options, RowCounts counts, LongConsumer progress)
            throws IOException {
        return table.columns().kind() == FileKind.LOG
                ? new LogPlan(table, options, counts).read(table, progress)
                : new TotalsPlan(table, options, counts, null).read(table, progress);
    }

    /** The same for totals that include the views of a log, which are taken off them so as to count once. */
    public static ImportPlan checkIncluding(
            ImportPlan log, InputTable totals, ImportOptions options, RowCounts counts, LongConsumer progress)
            throws IOException {
        return new TotalsPlan(totals, options, counts, (LogPlan) log).read(totals, progress);
    }

    final ImportPlan read(InputTable table, LongConsumer progress) throws IOException {
        try {
            table.scan(progress, new Intake());
            compareRows();
            return this;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private final class Intake implements RowVisitor {
        @Override
        public boolean row(InputRow row) {
            counts.read();
            counts.take(row, () -> {
                BadRow fault = row.fault();
                if (fault != null) {
                    throw fault;
                }
                add(row);
            });
            return true;
        }

        @Override
        public void unwanted() {
            counts.leftOutByWhere();
        }

        @Override
        public void footnote(long line, String text) {
            counts.footnote(line, text);
        }

        @Override
        public void secondTable(long line, String firstName) {
            counts.note("A second table begins on line " + line + ", with " + BadRow.quote(firstName)
                    + ". Nothing from there on is read.");
        }
    }

    static <T> Supplier<Optional<T>> given(@Nullable T choice, Supplier<Optional<T>> otherwise) {
        return choice == null ? otherwise : () -> Optional.of(choice);
    }

    static TimeCells viewingTimes(InputTable table, ImportOptions options) {
        return new TimeCells(
                Field.VIEWED_AT.label(),
                options.zone() != null ? options.zone() : table.zone().orElse(null),
                given(
                        options.dateOrder(),
                        table.evidence(List.of(Field.VIEWED_AT, Field.VIEWED_ON), DateOrder::shownBy)),
                table.columns().column(Field.VIEWED_AT).givenUnit(),
                table.evidence(List.of(Field.VIEWED_AT), TimeCells::unitShownBy));
    }

    static ExternalSort newSort(ImportOptions options) {
        return new ExternalSort(options.tempFolder(), SORT_MEMORY_BYTES);
    }

    /** Takes one row, or throws a {@link BadRow}. */
    abstract void add(InputRow row);

    static BadRow doubtfulSum(InputRow row) {
        return new BadRow(
                "the row may be a video or a sum of the others (put ' before the id if it is a video's)",
                row.value(Field.VIDEO_ID));
    }

    /** Finds what shows only between rows: repeats and contradictions. */
    abstract void compareRows();

    /** Compares the rows with earlier imports. Call it once, before {@link #load}. */
    public void leaveOutImported(ImportHistory history) {}

    /** How many of these videos the file would unhide, if it were allowed to. */
    public long keptHidden(Set<VideoId> hidden) {
        return 0;
    }

    /** How many commands and views {@link #load} gives. */
    public abstract long size();

    /** Gives what is to be loaded. Loading any part of it twice changes nothing. */
    public abstract void load(Consumer<Command> commands, Consumer<View> views);

    @Override
    public void close() {
        rows.close();
    }
}
