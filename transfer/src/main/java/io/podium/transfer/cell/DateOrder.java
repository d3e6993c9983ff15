package io.podium.transfer.cell;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which comes first in a date such as {@code 01/02/2024}: the day or the month. */
public enum DateOrder {
    DMY,
    MDY;

    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2\\d{2}");

    /** The order that this date shows, if it can be read only one way. */
    public static Optional<DateOrder> shownBy(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.lookingAt()) {
            return Optional.empty();
        }
        boolean firstIsADay = Integer.parseInt(date.group(1)) > 12;
        boolean secondIsADay = Integer.parseInt(date.group(3)) > 12;
        if (firstIsADay != secondIsADay) {
            return Optional.of(firstIsADay ? DMY : MDY);
        }
        // Those who write dates with points put the day first.
        return date.group(2).equals(".") ? Optional.of(DMY) : Optional.empty();
    }
}
