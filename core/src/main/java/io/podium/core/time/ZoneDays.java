package io.podium.core.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** The days of one zone. A day is its date, as a number of days since 1970, and lasts from its start to the next one's. */
public record ZoneDays(ZoneId zone) {
    /** A day later than any that Podium stores: the first of the year 2200. */
    public static final int END = 84_006;

    public int dayOf(long millis) {
        int day = (int) LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone).toEpochDay();
        // A clock that is put back just after midnight shows yesterday's date again.
        return millis < startMillis(day + 1) ? day : day + 1;
    }

    public long startMillis(int day) {
        return LocalDate.ofEpochDay(day).atStartOfDay(zone).toInstant().toEpochMilli();
    }

    /** In months since the year 0. */
    public static int monthOf(int day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return 12 * date.getYear() + date.getMonthValue() - 1;
    }

    public static int firstDayOf(int month) {
        return (int) LocalDate.of(month / 12, month % 12 + 1, 1).toEpochDay();
    }
}
