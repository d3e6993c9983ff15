package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.cli.client.TerminalText;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.plan.ImportOptions;
import io.podium.transfer.plan.ImportPlan;
import io.podium.transfer.plan.RowCounts;
import io.podium.transfer.read.ColumnChoice;
import io.podium.transfer.read.FileKind;
import io.podium.transfer.read.InputFile;
import io.podium.transfer.read.InputTable;
import io.podium.transfer.read.ReadOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The file of an import, or its log and then the totals that include that log. */
final class ImportFiles {
    /** @param label the file's name if there are two, else empty */
    record CheckedFile(String label, FileKind kind, RowCounts counts, ImportPlan plan) {}

    private record OpenFile(Path path, InputTable table) {
        FileKind kind() {
            return table.columns().kind();
        }
    }

    private interface FileWork<T> {
        T run() throws IOException;
    }

    private final boolean two;
    private final Charset encoding;
    private final List<OpenFile> files;

    /** Finds each file's format and columns. */
    ImportFiles(List<Path> paths, Charset encoding, ReadOptions options) {
        this.two = paths.size() == 2;
        this.encoding = encoding;
        this.files = two ? logAndTotals(paths, options) : List.of(open(paths.get(0), options));
    }

    /** The files may be named in either order. Only the log has rows that {@code --where} is about. */
    private List<OpenFile> logAndTotals(List<Path> paths, ReadOptions options) {
        List<OpenFile> both = paths.stream()
                .map(path -> open(path, options.withoutWhere()))
                .sorted(Comparator.comparing(file -> file.kind() != FileKind.LOG))
                .toList();
        for (ColumnChoice choice : options.columns()) {
            if (both.stream().noneMatch(file -> file.table().columns().chosen().containsValue(choice))) {
                throw new ClientException(
                        "Neither file has a column " + BadRow.quote(choice.name()) + ". Check --column.");
            }
        }
        if (both.get(0).kind() != FileKind.LOG || both.get(1).kind() != FileKind.TOTALS) {
            throw new ClientException(
                    "--totals-include-log needs one file with a column views, and one with viewedAt and no views.");
        }
        return List.of(open(both.get(0).path(), options), both.get(1));
    }

    private OpenFile open(Path path, ReadOptions options) {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw new ClientException(
                    "Cannot read " + path + ". Name a plain file; save a pipe's output to one first.");
        }
        return reading(path, () -> new OpenFile(path, InputTable.open(new InputFile(path, encoding), options)));
    }

    /** Reads each file to its end. Whoever is given a checked file must close its plan. */
    void check(ImportOptions options, ImportSummary summary, PrintWriter err, Consumer<CheckedFile> checked) {
        CheckedFile previous = null;
        for (OpenFile file : files) {
            summary.describe(file.table());
            ImportPlan log = previous == null ? null : previous.plan();
            previous = reading(file.path(), () -> check(file, log, options, err));
            checked.accept(previous);
        }
    }

    private CheckedFile check(OpenFile file, @Nullable ImportPlan log, ImportOptions options, PrintWriter err)
            throws IOException {
        String label = labelOf(file.path());
        try (ProgressDisplay display = new ProgressDisplay("Checking", Files.size(file.path()), " MiB", 1 << 20, err)) {
            RowCounts counts = new RowCounts(fault -> display.println(TerminalText.escape(label + fault)));
            ImportPlan plan = log == null
                    ? ImportPlan.check(file.table(), options, counts, display)
                    : ImportPlan.checkIncluding(log, file.table(), options, counts, display);
            return new CheckedFile(label, file.kind(), counts, plan);
        }
    }

    private String labelOf(Path path) {
        return two ? path + ": " : "";
    }

    private <T> T reading(Path path, FileWork<T> work) {
        try {
            return work.run();
        } catch (TransferException e) {
            throw new ClientException(labelOf(path) + e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            throw new ClientException("Cannot read " + path + " (" + e.getMessage() + "). Check that it is whole.");
        }
    }
}
