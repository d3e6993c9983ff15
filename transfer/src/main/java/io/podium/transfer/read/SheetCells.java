package io.podium.transfer.read;

import io.podium.transfer.cell.NumberCells;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** Writes a workbook's cell as text that can be read only one way. A formula gives the value that was saved with it. */
final class SheetCells {
    /** All that a spreadsheet keeps of a number. */
    private static final MathContext PRECISION = new MathContext(15);

    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm");
    private static final Pattern DATE = Pattern.compile("[yd]|mmm");
    private static final Pattern TIME = Pattern.compile("[hs]");
    private static final Pattern PADDED = Pattern.compile("0{2,}");
    private static final double SECONDS_A_DAY = 86_400;

    private SheetCells() {}

    static String text(@Nullable Cell cell) {
        if (cell == null || !(cell.getValue() instanceof BigDecimal exact)) {
            return cell == null ? "" : cell.getText();
        }
        BigDecimal number = exact.round(PRECISION);
        String format = DECORATION
                .matcher(Objects.requireNonNullElse(cell.getDataFormatString(), "")
                        .toLowerCase(Locale.ROOT))
                .replaceAll("");
        boolean isDate = DATE.matcher(format).find() || isAsianDate(cell.getDataFormatId());
        boolean isTime = TIME.matcher(format).find();
        // A date of our time that is formatted as a time of day has not lost its date.
        if ((isDate || (isTime && number.intValue() > 25_569))
                && number.doubleValue() >= 1
                && number.doubleValue() < 3e6) {
            LocalDateTime time = cell.asDate();
            return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? time.toLocalDate().toString()
                    : time.toString();
        }
        if ((isDate || isTime) && number.signum() >= 0 && number.doubleValue() < 400) {
            long millis = Math.round(number.doubleValue() * SECONDS_A_DAY * 1000);
            return String.format(
                    Locale.ROOT, "%d:%02d:%06.3f", millis / 3_600_000, millis / 60_000 % 60, millis % 60_000 / 1000.0);
        }
        if (number.precision() - number.scale() > PRECISION.getPrecision()) {
            // Its last digits are lost, which this form tells whoever takes it for an id.
            return String.format(Locale.ROOT, "%.14E", number);
        }
        String text = NumberCells.write(number);
        return PADDED.matcher(format).matches()
                ? "0".repeat(Math.max(0, format.length() - text.length())) + text
                : text;
    }

    /** These built-in formats have no code in the file. */
    private static boolean isAsianDate(@Nullable Integer format) {
        return format != null && ((format >= 27 && format <= 36) || (format >= 50 && format <= 58));
    }
}
