package io.podium.transfer.cell;

import io.podium.core.time.WrittenDate;
import io.podium.transfer.TransferException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads instants: an epoch number, or a date with an optional time of day and an optional zone. */
public final class TimeCells {
    /** All that may stand around a date and time. Any other word might change what they mean. */
    private static final Pattern WEEKDAY = Pattern.compile("(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)?[ ,]*");

    private static final Pattern ZONE = Pattern.compile(
            "(?i)[ ,:_]*(?:at +)?(?<zone>[a-z][a-z_/]*(?:[+-][\\d:]+)?|[+-][\\d:]+)?(?: +UTC| *[\\[(][^\\])]+[\\])])?");
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,19})(?:[.,]\\d{1,9})?");

    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d{1,2}:.*");
    private static final Pattern ABBREVIATION = Pattern.compile("(?i)(?!UTC|GMT)[a-z]{3,5}");
    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("z", Locale.ENGLISH);
    private static final Pattern SERIAL = Pattern.compile("\\d{5}([.,]\\d+)?");

    private final String field;
    private final @Nullable ZoneId zone;
    private final Supplier<Optional<DateOrder>> order;
    private final @Nullable TimeUnit givenUnit;
    private final Supplier<Optional<TimeUnit>> shownUnit;

    /**
     * @param field what messages call the column
     * @param zone for times that name none
     * @param order the file's order of day and month, if it is known; asked only about a date whose year comes last
     * @param givenUnit of epoch times, if the user has given it
     * @param shownUnit of the column's first epoch time
     */
    public TimeCells(
            String field,
            @Nullable ZoneId zone,
            Supplier<Optional<DateOrder>> order,
            @Nullable TimeUnit givenUnit,
            Supplier<Optional<TimeUnit>> shownUnit) {
        this.field = field;
        this.givenUnit = givenUnit;
        this.shownUnit = shownUnit;
        this.zone = zone;
        this.order = order;
    }

    /** Joins a date and a time of day that stand in two columns. A time that has its own date is left as it is. */
    public static String join(String date, String time) {
        return !date.isEmpty() && TIME_OF_DAY.matcher(time).matches() ? date + " " + time : time;
    }

    public long epochMillis(String text) {
        if (CellText.isMissing(text)) {
            throw new BadRow(field + " is missing", text);
        }
        String number = Normalizer.normalize(text, Normalizer.Form.NFKC);
        TimeUnit unit = epochUnit(number);
        if (unit != null) {
            return new BigDecimal(number.replace(',', '.'))
                    .multiply(BigDecimal.valueOf(unit.toNanos(1), 6))
                    .min(BigDecimal.valueOf(Long.MAX_VALUE))
                    .longValue();
        }
        try {
            WrittenDate written = WrittenDate.find(text).orElse(null);
            if (written != null && WEEKDAY.matcher(written.before()).matches()) {
                Matcher named = ZONE.matcher(written.after());
                if (named.matches()) {
                    return inZone(local(written, text), named.group("zone"), text)
                            .toInstant()
                            .toEpochMilli();
                }
            }
        } catch (DateTimeException e) {
            throw new BadRow(field + " is not a real date and time", text);
        }
        throw new BadRow(
                SERIAL.matcher(text).matches()
                        ? field + " is a spreadsheet's day number (format the column as a date and time)"
                        : field
                                + " must be a date and time, such as 2027-01-05T09:05:00Z, or epoch seconds or milliseconds",
                text);
    }

    /**
     * The date and time as they are written, for a row that stands for a day. Only if the user has given a zone is a time of
     * another zone moved to it. Epoch times are in that zone, or else in UTC.
     */
    public LocalDateTime local(String text) {
        TimeCells placed = zone != null ? this : new TimeCells(field, ZoneOffset.UTC, order, givenUnit, shownUnit);
        LocalDateTime moved = LocalDateTime.ofInstant(
                Instant.ofEpochMilli(placed.epochMillis(text)), Objects.requireNonNull(placed.zone));
        return zone != null || epochUnit(text) != null
                ? moved
                : WrittenDate.find(text).map(written -> local(written, text)).orElse(moved);
    }

    /** Null if the text is no epoch time. */
    private @Nullable TimeUnit epochUnit(String text) {
        if (givenUnit != null) {
            return NUMBER.matcher(text).matches() ? givenUnit : null;
        }
        TimeUnit unit = unitShownBy(text).orElse(null);
        if (unit != null && unit != shownUnit.get().orElse(unit)) {
            throw new BadRow(
                    "%s is not in epoch %s, as the column's first such time is"
                            .formatted(
                                    field, shownUnit.get().orElseThrow().name().toLowerCase(Locale.ROOT)),
                    text);
        }
        return unit;
    }

    /**
     * From 1973 on, the number of digits tells the unit. Left out are numbers that are likelier something else:
     * {@code 202403151305} is a date, and 18 digits up to 6 are the ticks of Windows or .NET.
     */
    public static Optional<TimeUnit> unitShownBy(String text) {
        Matcher number = NUMBER.matcher(text);
        return Optional.ofNullable(
                switch (number.matches() && text.charAt(0) != '0' ? number.end(1) : 0) {
                    case 9, 10 -> TimeUnit.SECONDS;
                    case 12 -> text.startsWith("19") || text.startsWith("20") ? null : TimeUnit.MILLISECONDS;
                    case 13 -> TimeUnit.MILLISECONDS;
                    case 15, 16 -> TimeUnit.MICROSECONDS;
                    case 18 -> text.charAt(0) <= '6' ? null : TimeUnit.NANOSECONDS;
                    case 19 -> TimeUnit.NANOSECONDS;
                    default -> null;
                });
    }

    private LocalDateTime local(WrittenDate written, String text) {
        if (written.mayBeSwapped() && order.get().isEmpty()) {
            throw new TransferException(field + " " + BadRow.quote(text)
                    + " can be read two ways. Give --date-order dmy if the day comes first, else --date-order mdy.");
        }
        boolean swapped = written.mayBeSwapped() && order.get().orElseThrow() == DateOrder.MDY;
        return written.date(written.year() + (written.shortYear() ? 2000 : 0), swapped)
                .atTime(Objects.requireNonNullElse(written.time(), LocalTime.MIDNIGHT));
    }

    private ZonedDateTime inZone(LocalDateTime time, @Nullable String named, String text) {
        if (named == null) {
            if (zone == null) {
                throw new TransferException(field + " " + BadRow.quote(text)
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
            throw new BadRow(field + " names an unclear zone (say whose it is, as in --zone America/Chicago)", text);
        }
    }
}
