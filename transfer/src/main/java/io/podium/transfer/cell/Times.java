package io.podium.transfer.cell;

import io.podium.transfer.TransferException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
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
            Pattern.compile("((?:19|20)\\d{2})(\\d{2})(\\d{2})(?:T?(\\d{2})(\\d{2})(\\d{2})(Z|[+-]\\d{4})?)?");
    private static final Pattern EPOCH =
            Pattern.compile("(\\d{9,10}|\\d{12,13}|\\d{15,16}|\\d{18,19})(?:[.,](\\d{1,9}))?");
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
            Matcher compact = COMPACT.matcher(plain);
            String spelt = compact.matches()
                    ? compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3T$4:$5:$6$7")
                    : plain;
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

    /** The number of digits tells seconds from milli-, micro- and nanoseconds. */
    private static long ofEpoch(Matcher epoch) {
        int digitsPastSeconds = (epoch.group(1).length() - 9) / 3 * 3;
        return new BigDecimal(epoch.group().replace(',', '.'))
                .movePointRight(3 - digitsPastSeconds)
                .longValue();
    }

    private long ofParts(Matcher parts, String text) {
        try {
            return date(parts, text)
                    .atTime(time(parts))
                    .atZone(zone(parts.group("zone"), text))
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

    private ZoneId zone(@Nullable String named, String text) {
        if (named == null) {
            if (zone == null) {
                throw new TransferException("viewedAt " + BadRow.quote(text)
                        + " has no time zone. Give one, as in --zone UTC or --zone Asia/Ho_Chi_Minh.");
            }
            return zone;
        }
        try {
            return ZoneId.of(named.contains("/") ? named : named.toUpperCase(Locale.ROOT));
        } catch (DateTimeException e) {
            // Abbreviations are shared: CST is Chicago, China and Cuba.
            throw new BadRow(
                    "viewedAt must give its zone as an offset or a region, such as -05:00 or America/Chicago", text);
        }
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
