package io.podium.cli.admin;

import io.podium.cli.admin.ImportFiles.CheckedFile;
import io.podium.cli.client.TerminalText;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.plan.RowCounts;
import io.podium.transfer.read.Columns;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.FileKind;
import io.podium.transfer.read.InputTable;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Says how a file was read, and what became of every row. */
record ImportSummary(PrintWriter out) {
    void describe(InputTable table) {
        Columns columns = table.columns();
        table.part().ifPresent(part -> out.println(TerminalText.escape(part)));
        String kind = switch (columns.kind()) {
            case TOTALS -> columns.places().containsKey(Field.VIEWED_AT) ? "daily totals" : "totals";
            case LOG -> "a log of views";
            case CATALOGUE -> "a catalogue";
        };
        String used = columns.places().keySet().stream()
                .map(field -> describe(columns, field))
                .collect(Collectors.joining(", "));
        out.println(TerminalText.escape("Reading " + kind + ": " + used + "."));
        if (!columns.unusedNames().isEmpty()) {
            out.println(TerminalText.escape("Not used: "
                    + columns.unusedNames().stream().map(BadRow::quote).collect(Collectors.joining(", ")) + "."));
        }
    }

    private static String describe(Columns columns, Field field) {
        boolean isLength = field == Field.WATCHED_SEC || field == Field.DURATION_SEC;
        TimeUnit unit = isLength ? columns.column(field).lengthUnit() : TimeUnit.SECONDS;
        return field.label()
                + (field.label().equals(columns.nameOf(field)) ? "" : " from " + BadRow.quote(columns.nameOf(field)))
                + (unit == TimeUnit.SECONDS ? "" : " in " + unit.name().toLowerCase(Locale.ROOT));
    }

    void firstRows(CheckedFile file) {
        if (!file.counts().firstRows().isEmpty()) {
            out.println(TerminalText.escape(file.label() + "The first rows, as they are understood:"));
            file.counts().firstRows().forEach(row -> out.println("  " + TerminalText.escape(row)));
        }
    }

    /** @param fate what happened to the good rows */
    void account(CheckedFile file, String fate) {
        RowCounts counts = file.counts();
        if (!file.label().isEmpty()) {
            out.println(TerminalText.escape(file.label().strip()));
        }
        line(counts.rows(), "rows read");
        line(counts.loadable(), fate);
        line(
                counts.repeats(),
                file.kind() == FileKind.LOG
                        ? "repeats, within 60 s of a counted view or in the same playback"
                        : "repeats, combined with another row");
        if (counts.importedBefore() > 0) {
            line(counts.importedBefore(), "skipped: imported before");
        }
        if (counts.unwanted() > 0) {
            line(counts.unwanted(), "skipped: left out by --where");
        }
        if (counts.tooBrief() > 0) {
            line(counts.tooBrief(), "skipped: watched too briefly");
        }
        if (counts.empty() > 0) {
            line(counts.empty(), "skipped: no details");
        }
        counts.setAside().forEach((why, rows) -> line(rows, "skipped: " + why.words()));
        counts.badByRule().forEach((rule, rows) -> line(rows, "skipped: " + rule));
        if (counts.conflicts() > 0) {
            line(counts.conflicts(), "contradict another row");
        }
        counts.notes().forEach(note -> out.println(TerminalText.escape(note)));
    }

    /** @param kept how many of the videos that the file calls not hidden are hidden, if that is known */
    void keptHidden(long notUnhidden, Optional<Long> kept) {
        long videos = kept.orElse(notUnhidden);
        if (videos > 0) {
            out.printf(
                    Locale.ROOT,
                    "%s%,d %s hidden, though the file says hidden=false. Give --unhide to undo takedowns.%n",
                    kept.isPresent() ? "" : "Up to ",
                    videos,
                    videos == 1 ? "video stays" : "videos stay");
        }
    }

    private void line(long rows, String what) {
        out.printf(Locale.ROOT, "%,13d  %s%n", rows, what);
    }
}
