package io.podium.transfer.cell;

import io.podium.core.column.ColumnName;
import io.podium.core.log.Commands;
import io.podium.transfer.TransferException;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads counts and lengths of time. */
public final class NumberCells {
    private static final Pattern COUNT_UNIT = Pattern.compile("(?i)\\h*(views?|plays?)$");
    private static final Pattern TIME_UNIT = Pattern.compile("\\h*\\p{L}+$");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,4}):)?(\\d{1,4}):([0-5]\\d(?:\\.\\d{1,9})?)");
    private static final Pattern EXPONENT = Pattern.compile("(?i)\\d([.,]\\d{1,30})?e([+-]?)\\d{1,2}");
    private static final Pattern ABBREVIATED = Pattern.compile("(?i)[\\d.,]+\\h?[kmb]");
    /** A spreadsheet shortens numbers of this many digits, even to {@code 1E+11}. */
    private static final int SHORTENED_DIGITS = 12;

    private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Commands.MAX_BASELINE);
    private static final int MAX_PLAIN_DIGITS = 13;
    private static final int MAX_CHARACTERS = 64;

    private final Supplier<Optional<DecimalMark>> mark;
    private final char separator;

    /**
     * @param mark the file's decimal mark, if it is known; asked only about a number that can be read both ways
     * @param separator what stands between the file's cells
     */
    public NumberCells(Supplier<Optional<DecimalMark>> mark, char separator) {
        this.mark = mark;
        this.separator = separator;
    }

    public long count(String text) {
        if (isPlain(text)) {
            return Long.parseLong(text);
        }
        if (CellText.isMissing(text)) {
            throw new BadRow("views is missing", text);
        }
        if (isRounded(text)) {
            throw new BadRow("views has been rounded, and must be written in full", text);
        }
        BigDecimal count = decimal(text, COUNT_UNIT, () -> markOfCount(text))
                .filter(number -> number.stripTrailingZeros().scale() <= 0)
                .orElseThrow(() -> new BadRow("views must be a whole number, 0 or more", text));
        if (count.compareTo(MAX_COUNT) > 0) {
            throw new BadRow("views must be at most " + Commands.MAX_BASELINE, text);
        }
        return count.longValueExact();
    }

    /**
     * A number with an exponent is exact if its digits reach the units, or if it is written as R ({@code 1e+05}) and Java
     * ({@code 1.2E7}) write numbers whose other digits are zeros.
     */
    private static boolean isRounded(String text) {
        Matcher parts = EXPONENT.matcher(text);
        if (!parts.matches()) {
            return ABBREVIATED.matcher(text).matches();
        }
        int missingDigits = -withExponent(text).scale();
        return missingDigits > 0
                && !parts.group(2).isEmpty()
                && (parts.group(1) != null || missingDigits + 1 >= SHORTENED_DIGITS);
    }

    private static BigDecimal withExponent(String text) {
        return new BigDecimal(text.replace(',', '.'));
    }

    /** A count is whole, so {@code 1,234} is no fraction. {@code 1.234} may be one, from a column of thousands. */
    private static DecimalMark markOfCount(String text) {
        if (text.contains(".")) {
            throw new TransferException(
                    "views " + BadRow.quote(text)
                            + " can be read two ways. Give --decimal-mark comma if the point separates thousands, else --decimal-mark point.");
        }
        return DecimalMark.POINT;
    }

    /** A number in the column's unit or followed by its own, or {@code m:ss}, or {@code h:mm:ss}. */
    public double seconds(String text, String field, TimeUnit unit) {
        if (isPlain(text)) {
            return ColumnName.toSeconds(Double.parseDouble(text), unit);
        }
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            int hours = clock.group(1) == null ? 0 : Integer.parseInt(clock.group(1));
            return 3600.0 * hours + 60.0 * Integer.parseInt(clock.group(2)) + Double.parseDouble(clock.group(3));
        }
        Matcher word = TIME_UNIT.matcher(text);
        Optional<TimeUnit> written = text.length() <= MAX_CHARACTERS && word.find()
                ? ColumnName.unitSaidBy(word.group())
                : Optional.of(unit);
        return written.flatMap(itsUnit -> decimal(text, TIME_UNIT, () -> markOfLength(text, field, itsUnit))
                        .map(length -> ColumnName.toSeconds(length.doubleValue(), itsUnit)))
                .orElseThrow(() -> new BadRow(field + " must be a length of time, 0 or more", text));
    }

    /** A number that a program wrote. A fraction gets a fourth place, so that its point cannot seem to separate thousands. */
    public static String write(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        if (Math.abs(shortest.scale()) > 30) {
            return shortest.toString();
        }
        return (shortest.scale() == 3 ? shortest.setScale(4) : shortest).toPlainString();
    }

    /** Those who write a decimal comma separate their cells with semicolons or tabs. */
    private DecimalMark markOfLength(String text, String field, TimeUnit unit) {
        boolean mayBeThousands = unit.compareTo(TimeUnit.SECONDS) < 0 && text.contains(".");
        if (mayBeThousands || separator == ';' || (separator != ',' && text.contains(","))) {
            throw new TransferException(field + " " + BadRow.quote(text)
                    + " can be read two ways. Give --decimal-mark point or --decimal-mark comma.");
        }
        return DecimalMark.POINT;
    }

    private Optional<BigDecimal> decimal(String text, Pattern unit, Supplier<DecimalMark> otherwise) {
        if (text.length() > MAX_CHARACTERS) {
            return Optional.empty();
        }
        String number = unit.matcher(text).replaceFirst("");
        if (EXPONENT.matcher(number).matches()) {
            return Optional.of(withExponent(number));
        }
        Optional<BigDecimal> point = DecimalMark.POINT.parse(number);
        Optional<BigDecimal> comma = DecimalMark.COMMA.parse(number);
        if (point.isEmpty() || comma.isEmpty() || point.equals(comma)) {
            return point.or(() -> comma);
        }
        return mark.get().orElseGet(otherwise) == DecimalMark.POINT ? point : comma;
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= MAX_PLAIN_DIGITS;
    }
}
