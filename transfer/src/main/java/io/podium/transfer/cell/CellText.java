package io.podium.transfer.cell;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text on its way into and out of a cell.
 *
 * <p>Some text cannot stand in a cell as it is: a spreadsheet would run it as a formula, or an import would take it for
 * padding, a missing value or damage. Such text is written behind an apostrophe. Reading drops an apostrophe only where
 * writing would have added one, so {@code 'Tis the season} keeps its own and every text comes back as it was.
 */
public final class CellText {
    private static final String FORMULA = "'*[\\s\"]*[=+\\-@]";
    private static final Pattern FORMULA_START = Pattern.compile(FORMULA);
    // Where the list separator is ';', a spreadsheet starts a new cell after one, quoted or not.
    private static final Pattern INNER_FORMULA = Pattern.compile(";(?=" + FORMULA + ")");
    private static final Pattern GUARDED_INNER_FORMULA = Pattern.compile(";'(?=" + FORMULA + ")");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"([^\"]*)\"");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("(\\d+)\\.0+");
    private static final Set<String> ERRORS =
            Set.of("#NAME?", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!");
    private static final Set<String> NULLS = Set.of("", "NULL", "\\N");
    private static final Set<String> PLACEHOLDERS = Set.of(
            "", "null", "\\n", "n/a", "#n/a", "na", "nan", "none", "nil", "undefined", "-", "--", "(null)", "<na>");

    private CellText() {}

    /** Also drops the no-break and zero-width spaces that come with text copied from a web page. */
    public static String trim(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isPadding(cell.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to);
    }

    private static boolean isPadding(char c) {
        return c <= ' '
                ? Character.isWhitespace(c)
                : c > '~' && (Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF');
    }

    /** Whether a trimmed cell is one of the ways to write that there is no value. */
    public static boolean isMissing(String text) {
        return text.length() <= "undefined".length() && PLACEHOLDERS.contains(text.toLowerCase(Locale.ROOT));
    }

    public static String protect(String text) {
        return guard(text, needsGuard(text));
    }

    public static String protectId(String id) {
        return guard(id, idNeedsGuard(id));
    }

    /** Free text. A database's null and a spreadsheet's error are no text at all. */
    public static String text(String cell, String field) {
        String text = cell.strip();
        if (text.startsWith("'") && needsGuard(text)) {
            return unguardInner(text.substring(1));
        }
        return NULLS.contains(text) || ERRORS.contains(text) ? "" : unguardInner(decoded(text, field));
    }

    public static String id(String cell) {
        if (cell.startsWith("'") && idNeedsGuard(cell)) {
            return unguardInner(cell.substring(1));
        }
        String id = decoded(trim(cell), "videoId");
        if (isMissing(id)) {
            throw new BadRow("videoId is missing", id);
        }
        if (ERRORS.contains(id)) {
            throw new BadRow("videoId is a spreadsheet's error, which has replaced the real id", id);
        }
        if (isTurnedIntoANumber(id)) {
            throw new BadRow("videoId has been rewritten as a number (put ' before it if it is right)", id);
        }
        return id.startsWith("=") ? keptAsText(id) : unguardInner(id);
    }

    /** An id that no spreadsheet has touched. It needs a guard only where it reads like a {@link RowLabels label}. */
    public static String exactId(String cell) {
        return decoded(cell.startsWith("'") && RowLabels.isAny(bare(cell)) ? cell.substring(1) : cell, "videoId");
    }

    /** A trimmed session or playback, or empty. Damage would make one session of many, and their views would be dropped as repeats. */
    public static String token(String text, String field) {
        if (isMissing(text)) {
            return "";
        }
        if (ERRORS.contains(text) || ROUNDED.matcher(text).matches()) {
            throw new BadRow(
                    field + " has been destroyed by a spreadsheet (ignore it with --column " + field + "=)", text);
        }
        Matcher whole = WHOLE_WITH_POINT.matcher(text);
        return whole.matches() ? whole.group(1) : keptAsText(decoded(text, field));
    }

    private static String keptAsText(String text) {
        Matcher kept = KEPT_AS_TEXT.matcher(text);
        return kept.matches() ? kept.group(1) : text;
    }

    /** Refuses text in which the decoder has replaced bytes. */
    public static String decoded(String text, String field) {
        if (isUndecodable(text)) {
            throw new BadRow(
                    field + " is not in the file's encoding (name another with --encoding, such as windows-1252)",
                    text);
        }
        return text;
    }

    private static boolean isUndecodable(String text) {
        return text.indexOf('\uFFFD') >= 0;
    }

    private static boolean isTurnedIntoANumber(String id) {
        return (id.indexOf('+') > 0 || id.indexOf('.') > 0)
                && (ROUNDED.matcher(id).matches()
                        || WHOLE_WITH_POINT.matcher(id).matches());
    }

    /** Leading apostrophes make no difference to the answer, which is what makes the guard reversible. */
    private static boolean needsGuard(String text) {
        String bare = bare(text);
        return FORMULA_START.matcher(bare).lookingAt()
                || ERRORS.contains(bare)
                || (!bare.isEmpty() && NULLS.contains(bare))
                || isUndecodable(bare);
    }

    private static boolean idNeedsGuard(String id) {
        String bare = bare(id);
        return needsGuard(bare)
                || !trim(bare).equals(bare)
                || isMissing(bare)
                || RowLabels.isAny(bare)
                || isTurnedIntoANumber(bare);
    }

    private static String bare(String text) {
        int from = 0;
        while (from < text.length() && text.charAt(from) == '\'') {
            from++;
        }
        return text.substring(from);
    }

    private static String guard(String text, boolean needed) {
        String inner =
                text.indexOf(';') < 0 ? text : INNER_FORMULA.matcher(text).replaceAll(";'");
        return needed ? "'" + inner : inner;
    }

    private static String unguardInner(String text) {
        return text.indexOf(';') < 0
                ? text
                : GUARDED_INNER_FORMULA.matcher(text).replaceAll(";");
    }
}
