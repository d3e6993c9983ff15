package io.podium.transfer.cell;

import io.podium.core.log.Commands;
import io.podium.transfer.TransferException;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads counts and lengths of time. */
public final class Numbers {
    private static final Pattern COUNT_UNIT = Pattern.compile("(?i)\\h*(views?|plays?)$");
    private static final Pattern SECONDS_UNIT = Pattern.compile("(?i)\\h*(s|secs?|seconds?)$");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,4}):)?(\\d{1,4}):([0-5]\\d(?:\\.\\d{1,9})?)");
    private static final Pattern ROUNDED = Pattern.compile("(?i)[\\d.,]+(e\\+?\\d+|\\h?[kmb])");
    private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Commands.MAX_BASELINE);
    private static final int MAX_PLAIN_DIGITS = 13;
    private static final int MAX_CHARACTERS = 64;

    private final Supplier<Optional<DecimalMark>> mark;

    /** @param mark the file's decimal mark, if it is known; asked only about a number that can be read both ways */
    public Numbers(Supplier<Optional<DecimalMark>> mark) {
        this.mark = mark;
    }

    public long count(String text) {
        if (isPlain(text)) {
            return Long.parseLong(text);
        }
        if (CellText.isMissing(text)) {
            throw new BadRow("views is missing", text);
        }
        if (ROUNDED.matcher(text).matches()) {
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

    /** A count is whole, so {@code 1,234} is no fraction. {@code 1.234} may be one, from a column of thousands. */
    private static DecimalMark markOfCount(String text) {
        if (text.contains(".")) {
            throw new TransferException(
                    "views " + BadRow.quote(text)
                            + " can be read two ways. Give --decimal-mark comma if the point separates thousands, else --decimal-mark point.");
        }
        return DecimalMark.POINT;
    }

    /** Seconds, or {@code m:ss}, or {@code h:mm:ss}. */
    public double seconds(String text, String field) {
        if (isPlain(text)) {
            return Double.parseDouble(text);
        }
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            int hours = clock.group(1) == null ? 0 : Integer.parseInt(clock.group(1));
            return 3600.0 * hours + 60.0 * Integer.parseInt(clock.group(2)) + Double.parseDouble(clock.group(3));
        }
        return decimal(text, SECONDS_UNIT, () -> DecimalMark.POINT)
                .orElseThrow(() -> new BadRow(field + " must be a number of seconds, 0 or more", text))
                .doubleValue();
    }

    private Optional<BigDecimal> decimal(String text, Pattern unit, Supplier<DecimalMark> otherwise) {
        if (text.length() > MAX_CHARACTERS) {
            return Optional.empty();
        }
        String number = unit.matcher(text).replaceFirst("");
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
