package io.podium.transfer.cell;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways to write a number that is 0 or more: {@code 1,234.5} and {@code 1.234,5}. */
public enum DecimalMark {
    POINT("\\.", ","),
    COMMA(",", "\\.");

    private final Pattern form;

    DecimalMark(String mark, String group) {
        // Groups are of three digits, or in India of two before the last.
        String separator = "[" + group + " '\u2019_]";
        String grouped = "[1-9]\\d{0,2}(?:" + separator + "\\d{2,3}){0,6}" + separator + "\\d{3}";
        this.form = Pattern.compile("\\+?(\\d{1,30}|" + grouped + ")(?:" + mark + "(\\d{1,30}))?");
    }

    /** Empty if the text is not a number when it is read this way. */
    public Optional<BigDecimal> parse(String text) {
        // This also turns full-width digits and no-break spaces into plain ones.
        Matcher number = form.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
        if (!number.matches()) {
            return Optional.empty();
        }
        StringBuilder plain = new StringBuilder();
        number.group(1).chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        return Optional.of(new BigDecimal(number.group(2) == null ? plain.toString() : plain + "." + number.group(2)));
    }

    /** The mark that this number shows, if it can be read only one way. */
    public static Optional<DecimalMark> shownBy(String text) {
        if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
            return Optional.empty();
        }
        boolean point = POINT.parse(text).isPresent();
        return point == COMMA.parse(text).isPresent() ? Optional.empty() : Optional.of(point ? POINT : COMMA);
    }
}
