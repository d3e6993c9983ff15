package io.podium.transfer.plan;

import io.podium.transfer.TransferException;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.read.InputRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Accounts for every row: each is loaded, a repeat, imported before, unwanted, too brief, empty, set aside or bad. */
public final class RowCounts {
    /** Why a row is no video's. */
    public enum Aside {
        SUM("the sum of other rows"),
        REMAINDER("views of no one video");

        private final String words;

        Aside(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    private static final int MAX_NOTES = 20;
    private static final int FIRST_ROWS = 5;

    private final Consumer<String> faults;
    private final Map<Aside, Long> setAside = new EnumMap<>(Aside.class);
    private final List<String> notes = new ArrayList<>();
    private final NavigableMap<Long, String> firstRows = new TreeMap<>();
    private final Map<String, Long> badByRule = new TreeMap<>();
    private long rows;
    private long repeats;
    private long tooBrief;
    private long empty;
    private long unwanted;
    private boolean footnote;
    private long conflicts;
    private long importedBefore;
    private long notUnhidden;

    /** @param faults is told of each faulty row as it is found */
    public RowCounts(Consumer<String> faults) {
        this.faults = faults;
    }

    void read() {
        rows++;
    }

    /** Runs the work on one row, and accounts for its failure. */
    void take(InputRow row, Runnable work) {
        try {
            work.run();
        } catch (BadRow bad) {
            bad(row.line(), bad);
        } catch (TransferException inDoubt) {
            throw new TransferException("Line " + row.line() + ": " + inDoubt.getMessage(), inDoubt);
        }
    }

    void understood(long line, Supplier<String> values) {
        if (firstRows.size() < FIRST_ROWS || line < firstRows.lastKey()) {
            firstRows.put(line, "line " + line + ": " + values.get());
            if (firstRows.size() > FIRST_ROWS) {
                firstRows.pollLastEntry();
            }
        }
    }

    private void bad(long line, BadRow fault) {
        badByRule.merge(fault.rule(), 1L, Long::sum);
        faults.accept("line " + line + ": " + fault.getMessage());
    }

    void conflict(long line, String cause) {
        conflicts++;
        faults.accept("line " + line + ": " + cause);
    }

    void repeat() {
        repeats++;
    }

    void watchedTooBriefly() {
        tooBrief++;
    }

    void saysNothing() {
        empty++;
    }

    void leftOutByWhere() {
        rows++;
        unwanted++;
    }

    /** @param views {@link VideoRow#NO_VIEWS} in a log */
    void setAside(long line, Aside why, String label, long views) {
        if (setAside.merge(why, 1L, Long::sum) <= MAX_NOTES) {
            note(String.format(
                    Locale.ROOT,
                    "Line %d is set aside as %s: %s%s. If it is a video, put ' before its id.",
                    line,
                    why.words(),
                    label.isEmpty() ? "no id" : BadRow.quote(label),
                    views < 0 ? "" : String.format(Locale.ROOT, " with %,d views", views)));
        }
    }

    void footnote(long line, String text) {
        footnote = true;
        note("Line " + line + " is taken as a footnote: " + BadRow.quote(text) + ".");
    }

    boolean hasFootnote() {
        return footnote;
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    /** Sentences about what was not loaded as it stands, though it is no error. */
    public List<String> notes() {
        return Collections.unmodifiableList(notes);
    }

    /** The first good rows, with their values as they were understood. */
    public List<String> firstRows() {
        return List.copyOf(firstRows.values());
    }

    /** Rows that {@code --where} leaves out. */
    public long unwanted() {
        return unwanted;
    }

    void importedBefore(long known) {
        importedBefore = known;
    }

    void doesNotUnhide() {
        notUnhidden++;
    }

    /** Rows that an earlier import loaded. */
    public long importedBefore() {
        return importedBefore;
    }

    /** Videos, not rows, whose {@code hidden=false} is not sent. */
    public long notUnhidden() {
        return notUnhidden;
    }

    public long rows() {
        return rows;
    }

    public long loadable() {
        return rows - repeats - importedBefore - unwanted - tooBrief - empty - sum(setAside) - bad() - conflicts;
    }

    /** In a log, views that the repeat rule drops; otherwise rows that were combined with an earlier one. */
    public long repeats() {
        return repeats;
    }

    public long tooBrief() {
        return tooBrief;
    }

    /** Rows of a catalogue that have an id and nothing else. */
    public long empty() {
        return empty;
    }

    public Map<Aside, Long> setAside() {
        return Collections.unmodifiableMap(setAside);
    }

    public long bad() {
        return sum(badByRule);
    }

    private static long sum(Map<?, Long> rows) {
        return rows.values().stream().mapToLong(Long::longValue).sum();
    }

    public Map<String, Long> badByRule() {
        return Collections.unmodifiableMap(badByRule);
    }

    /** Rows that contradict another. Skipping them would pick a winner, so they cannot be skipped. */
    public long conflicts() {
        return conflicts;
    }
}
