package io.podium.ingest.parse;

import java.time.LocalDate;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads a time as epoch milliseconds, in a {@code long} that can also say {@link #ABSENT} or {@link #INVALID}. */
public final class PostedTimes {
    public static final long ABSENT = Long.MIN_VALUE;
    public static final long INVALID = Long.MIN_VALUE + 1;

    /** PostedTimes are clamped to about 140,000 years from 1970, so that sums of them cannot overflow. */
    private static final long MAX_MILLIS = 1L << 52;

    private static final int MAX_LENGTH = 64;
    private static final int SECONDS_END = "2027-01-05T10:05:30".length();
    private static final int OFFSET_LENGTH = "+07:00".length();

    private static final DateTimeFormatter ISO_8601 = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            // Lenient, an offset may be +07, +0700 or +07:00.
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withChronology(IsoChronology.INSTANCE)
            .withResolverStyle(ResolverStyle.STRICT);

    private PostedTimes() {}

    public static long ofEpochMillis(long millis) {
        return Math.max(-MAX_MILLIS, Math.min(MAX_MILLIS, millis));
    }

    /** Reads ISO 8601 with an offset. */
    public static long parse(String text) {
        long millis = parseUsual(text);
        return millis == INVALID && text.length() <= MAX_LENGTH ? parseAny(text) : millis;
    }

    /** The general case, which takes many times as long as reading the rest of a view. */
    static long parseAny(String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text.toUpperCase(Locale.ROOT), ISO_8601);
            return ofEpochMillis((long) (time.toEpochSecond() * 1000.0 + time.get(ChronoField.MILLI_OF_SECOND)));
        } catch (DateTimeParseException e) {
            return INVALID;
        }
    }

    /** Reads only {@code 2027-01-05T10:05:30}, then an optional fraction, then {@code Z} or {@code +07:00}. */
    static long parseUsual(String text) {
        int length = text.length();
        if (length <= SECONDS_END) {
            return INVALID;
        }
        boolean utc = text.charAt(length - 1) == 'Z';
        int offsetStart = utc ? length - 1 : length - OFFSET_LENGTH;
        long seconds = localSeconds(text);
        long offsetSeconds = utc ? 0 : offsetSeconds(text, offsetStart);
        int millis = fractionMillis(text, offsetStart);
        if (seconds == INVALID || offsetSeconds == INVALID || millis < 0) {
            return INVALID;
        }
        return (seconds - offsetSeconds) * 1000 + millis;
    }

    private static long localSeconds(String text) {
        int year = digits(text, 0, 4);
        int month = digits(text, 5, 7);
        int day = digits(text, 8, 10);
        int hour = digits(text, 11, 13);
        int minute = digits(text, 14, 16);
        int second = digits(text, 17, 19);
        boolean punctuated = text.charAt(4) == '-'
                && text.charAt(7) == '-'
                && text.charAt(10) == 'T'
                && text.charAt(13) == ':'
                && text.charAt(16) == ':';
        if (!punctuated || (year | hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return INVALID;
        }
        if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
            return INVALID;
        }
        return LocalDate.of(year, month, day).toEpochDay() * 86_400 + hour * 3600L + minute * 60L + second;
    }

    private static long offsetSeconds(String text, int start) {
        char sign = text.charAt(start);
        int hours = digits(text, start + 1, start + 3);
        int minutes = digits(text, start + 4, start + 6);
        boolean punctuated = (sign == '+' || sign == '-') && text.charAt(start + 3) == ':';
        if (!punctuated || (hours | minutes) < 0 || hours > 17 || minutes > 59) {
            return INVALID;
        }
        return (sign == '+' ? 1 : -1) * (hours * 3600L + minutes * 60L);
    }

    /** The milliseconds between the seconds and {@code end}, or -1 if what stands there is no fraction. */
    private static int fractionMillis(String text, int end) {
        if (end == SECONDS_END) {
            return 0;
        }
        int start = SECONDS_END + 1;
        int places = end - start;
        if (text.charAt(SECONDS_END) != '.' || places < 1 || places > 9 || digits(text, start, end) < 0) {
            return -1;
        }
        return digits(text, start, start + Math.min(places, 3)) * (places == 1 ? 100 : places == 2 ? 10 : 1);
    }

    /** The value of these ASCII digits, or -1 if one of the characters is something else. */
    private static int digits(String text, int from, int to) {
        int value = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
