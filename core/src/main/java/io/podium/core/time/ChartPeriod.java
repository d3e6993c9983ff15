package io.podium.core.time;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A calendar day, ISO week, month or year. */
public record ChartPeriod(ChronoUnit unit, LocalDate first) {
    public static final String RULE = "period must be a day, an ISO week, a month or a year from 1970 to 2199, such as"
            + " 2027-01-05, 2027-W01, 2027-01 or 2027; or today, yesterday, or this- or last- with week, month or year";

    private static final Pattern RELATIVE = Pattern.compile("(THIS|LAST)-(WEEK|MONTH|YEAR)");

    /** The period with this name, in any letter case. Names such as {@code last-week} go by {@code today}. */
    public static Optional<ChartPeriod> parse(String text, LocalDate today) {
        try {
            return Optional.of(named(text.strip().toUpperCase(Locale.ROOT), today))
                    .filter(period -> period.endDay() > 0 && period.firstDay() < ZoneDays.END);
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    private static ChartPeriod named(String name, LocalDate today) {
        Matcher relative = RELATIVE.matcher(name);
        if (relative.matches()) {
            ChartPeriod present = around(today, ChronoUnit.valueOf(relative.group(2) + "S"));
            return relative.group(1).equals("THIS") ? present : present.plus(-1);
        }
        if (name.equals("TODAY") || name.equals("YESTERDAY")) {
            return around(today, ChronoUnit.DAYS).plus(name.equals("TODAY") ? 0 : -1);
        }
        if (name.matches("\\d{4}-W\\d{2}")) {
            return around(LocalDate.parse(name + "-1", DateTimeFormatter.ISO_WEEK_DATE), ChronoUnit.WEEKS);
        }
        return switch (name.length()) {
            case 4 -> around(LocalDate.parse(name + "-01-01"), ChronoUnit.YEARS);
            case 7 -> around(LocalDate.parse(name + "-01"), ChronoUnit.MONTHS);
            default -> around(LocalDate.parse(name), ChronoUnit.DAYS);
        };
    }

    public static ChartPeriod around(LocalDate day, ChronoUnit unit) {
        return new ChartPeriod(
                unit,
                switch (unit) {
                    case WEEKS -> day.with(DayOfWeek.MONDAY);
                    case MONTHS -> day.withDayOfMonth(1);
                    case YEARS -> day.withDayOfYear(1);
                    default -> day;
                });
    }

    public ChartPeriod plus(int periods) {
        return new ChartPeriod(unit, first.plus(periods, unit));
    }

    /** In days since 1970. */
    public int firstDay() {
        return Math.toIntExact(first.toEpochDay());
    }

    /** The first day of the next period. */
    public int endDay() {
        return plus(1).firstDay();
    }

    /** Such as {@code 2027-01-05}, {@code 2027-W01}, {@code 2027-01} or {@code 2027}. */
    @Override
    public String toString() {
        return switch (unit) {
            case WEEKS -> DateTimeFormatter.ISO_WEEK_DATE.format(first).substring(0, 8);
            case MONTHS -> first.toString().substring(0, 7);
            case YEARS -> first.toString().substring(0, 4);
            default -> first.toString();
        };
    }
}
