package io.podium.transfer.cell;

import io.podium.transfer.TransferException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads instants: an epoch number, or a date with an optional time of day and an optional zone. */
public final class Times {
    private static final String TIME_AND_ZONE =
            "(?:(?:T|[ ,:_]+(?:at )?)(?<hour>\\d{1,2})[:.](?<minute>\\d{2})(?:[:.](?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "(?: ?(?<half>[ap])\\.?m\\.?)?)? ?(?<zone>[a-z][a-z_/]*(?:[+-][\\d:]+)?|[+-][\\d:]+)?(?: UTC| ?[\\[(][^\\])]+[\\])])?";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
    private static final String YEAR = "(?<year>\\d{4}|\\d{2})";
    private static final Pattern YEAR_LAST = form("(?<day>\\d{1,2})[-/.](?<month>\\d{1,2})[-/.]" + YEAR);
    private static final List<Pattern> FORMS = List.of(
            form("(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})"),
            YEAR_LAST,
            form(WEEKDAY + DAY + "[-/ ](?<month>[a-z]{3,9})\\.?[-/, ]+" + YEAR),
            form(WEEKDAY + "(?<month>[a-z]{3,9})\\.? " + DAY + ",? " + YEAR));
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d{2})(\\d{2})(\\d{2})(?:[T _]?(\\d{2})(\\d{2})(\\d{2})?(Z|[+-]\\d{4})?)?");
    /** As {@code date} and Java's {@code Date} print it: {@code Fri Mar 15 13:05:00 UTC 2024}. */
    private static final Pattern YEAR_AFTER_TIME =
            Pattern.compile("(?i)" + WEEKDAY + "([a-z]{3} \\d{1,2}) (\\d{1,2}:.*) (\\d{4})");
    /** From September 2001 on. Shorter numbers are more likely counted from another epoch, or are not times at all. */
    private static final Pattern EPOCH = Pattern.compile("(\\d{10}(?:\\d{3}){0,3})(?:[.,](\\d{1,9}))?");

    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d{1,2}:.*");
    private static final Pattern SPACES = Pattern.compile(" {2,}");
    private static final Pattern ABBREVIATION = Pattern.compile("(?i)(?!UTC|GMT)[a-z]{3,5}");
    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("z", Locale.ENGLISH);
    private static final Pattern SERIAL = Pattern.compile("\\d{5}([.,]\\d+)?");
    private static final int MAX_CHARACTERS = 100;

    private final @Nullable ZoneId zone;
    private final Supplier<Optional<DateOrder>> order;

    /**
     * @param zone for times that name none
     * @param order the file's order of day and month, if it is known; asked only about a date whose year comes last
     */
    public Times(@Nullable ZoneId zone, Supplier<Optional<DateOrder>> order) {
        this.zone = zone;
        this.order = order;
    }

    private static Pattern form(String date) {
        return Pattern.compile(date + TIME_AND_ZONE, Pattern.CASE_INSENSITIVE);
    }

    /** Joins a date and a time of day that stand in two columns. A time that has its own date is left as it is. */
    public static String join(String date, String time) {
        return !date.isEmpty() && TIME_OF_DAY.matcher(time).matches() ? date + " " + time : time;
    }

    public long epochMillis(String text) {
        if (CellText.isMissing(text)) {
            throw new BadRow("viewedAt is missing", text);
        }
        if (text.length() <= MAX_CHARACTERS) {
            String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
            Matcher epoch = EPOCH.matcher(plain);
            if (epoch.matches()) {
                return ofEpoch(epoch);
            }
            String spelt = respell(SPACES.matcher(plain).replaceAll(" "));
            for (Pattern form : FORMS) {
                Matcher parts = form.matcher(spelt);
                if (parts.matches()) {
                    return ofParts(parts, text);
                }
            }
        }
        throw new BadRow(
                SERIAL.matcher(text).matches()
                        ? "viewedAt is a spreadsheet's day number (format the column as a date and time)"
                        : "viewedAt must be a date and time, such as 2027-01-05T09:05:00Z, or epoch seconds or milliseconds",
                text);
    }

    private static String respell(String text) {
        Matcher compact = COMPACT.matcher(text);
        if (compact.matches()) {
            String seconds = compact.group(6) == null ? "" : ":$6";
            return compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3T$4:$5" + seconds + "$7");
        }
        Matcher yearAfterTime = YEAR_AFTER_TIME.matcher(text);
        return yearAfterTime.matches() ? yearAfterTime.replaceFirst("$1 $3 $2") : text;
    }

    /** The number of digits tells seconds from milli-, micro- and nanoseconds. */
    private static long ofEpoch(Matcher epoch) {
        int digitsPastSeconds = epoch.group(1).length() - 10;
        return new BigDecimal(epoch.group().replace(',', '.'))
                .movePointRight(3 - digitsPastSeconds)
                .longValue();
    }

    private long ofParts(Matcher parts, String text) {
        try {
            return inZone(date(parts, text).atTime(time(parts)), parts.group("zone"), text)
                    .toInstant()
                    .toEpochMilli();
        } catch (DateTimeException e) {
            throw new BadRow("viewedAt is not a real date and time", text);
        }
    }

    private LocalDate date(Matcher parts, String text) {
        int year = number(parts, "year") + (parts.group("year").length() == 2 ? 2000 : 0);
        int month = month(parts.group("month"));
        int day = number(parts, "day");
        boolean swapped = parts.pattern().equals(YEAR_LAST)
                && day != month
                && order.get()
                                .orElseThrow(
                                        () -> new TransferException(
                                                "viewedAt " + BadRow.quote(text)
                                                        + " can be read two ways. Give --date-order dmy if the day comes first, else --date-order mdy."))
                        == DateOrder.MDY;
        return LocalDate.of(year, swapped ? day : month, swapped ? month : day);
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        String name = text.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(name))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static LocalTime time(Matcher parts) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String fraction = parts.group("fraction");
        int millis = fraction == null ? 0 : Integer.parseInt((fraction + "00").substring(0, 3));
        return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), millis * 1_000_000);
    }

    private ZonedDateTime inZone(LocalDateTime time, @Nullable String named, String text) {
        if (named == null) {
            if (zone == null) {
                throw new TransferException("viewedAt " + BadRow.quote(text)
                        + " has no time zone. Give one, as in --zone UTC or --zone Asia/Ho_Chi_Minh.");
            }
            return time.atZone(zone);
        }
        // Abbreviations are shared: CST is Chicago, China and Cuba. The user's zone says which is meant.
        if (zone != null && ABBREVIATION.matcher(named).matches()) {
            ZonedDateTime earlier = time.atZone(zone);
            for (ZonedDateTime reading : List.of(earlier, earlier.withLaterOffsetAtOverlap())) {
                if (ZONE_NAME.format(reading).equalsIgnoreCase(named)) {
                    return reading;
                }
            }
        }
        try {
            return time.atZone(ZoneId.of(named.contains("/") ? named : named.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException e) {
            throw new BadRow("viewedAt names an unclear zone (say whose it is, as in --zone America/Chicago)", text);
        }
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
