package io.podium.news.crawler.parse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates as feeds write them: RFC 822 and ISO 8601 with their usual liberties, and months in the main languages of
 * the Latin script. A date that could be read two ways, such as 01/02/2024, is unreadable.
 *
 * @param zone for a date that names none
 */
public record FeedDates(ZoneId zone) {
    /** SA and CH are Vietnamese for AM and PM. */
    private static final Pattern TIME = Pattern.compile("(?i)(?:(?<=\\d)T|(?<![\\d+]|GMT-|UTC-))(?<hour>\\d{1,2})"
            + "(?:[:h](?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,]\\d+)?)?|(?=\\s*[ap]\\.?m\\b))"
            + "(?:\\s*(?:(?<am>a\\.?m|sa)|(?<pm>p\\.?m|ch))\\b)?");

    /** C's asctime, which HTTP allows too, has the time and the zone before the year. */
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<=\\p{L}\\s{1,2}\\d{1,2})(\\s+\\d{1,2}:\\d{2}.*)(\\s(?:19|20)\\d{2})$");

    private static final List<Pattern> FORMS = Stream.of(
                    "(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})",
                    "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?[\\s-]+(?<month>\\p{L}{3,})[.,\\s-]+(?<year>\\d{4}|\\d{2})",
                    "(?<month>\\p{L}{3,})\\.?\\s+(?<day>\\d{1,2})(?:st|nd|rd|th)?,?\\s+(?<year>\\d{4})",
                    "(?<day>1[3-9]|2\\d|3[01])[-/.](?<month>\\d{1,2})[-/.](?<year>\\d{4})",
                    "(?<month>\\d{1,2})/(?<day>1[3-9]|2\\d|3[01])/(?<year>\\d{4})")
            .map(date -> Pattern.compile("(?i)(?<![\\d\\p{L}])" + date + "(?![\\d:])"))
            .toList();
    private static final Pattern OFFSET =
            Pattern.compile("(?<sign>[+-])(?<hours>\\d{1,2}?):?(?<minutes>\\d{2})?(?![\\d:])");
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final Map<String, Integer> ZONE_HOURS = zoneHours();
    private static final Map<String, Integer> MONTHS = months();
    private static final int MAX_CHARACTERS = 100;
    /** Earlier dates are a program's zero, not a day on which anything was published. */
    private static final int FIRST_YEAR = 1971;

    public Optional<Instant> parse(String text) {
        if (text.length() > MAX_CHARACTERS) {
            return Optional.empty();
        }
        // The time may stand on either side of the date, so it is taken out first.
        String written = YEAR_LAST.matcher(text.strip()).replaceFirst("$2$1");
        Matcher time = TIME.matcher(written);
        try {
            return time.find()
                    ? onItsDay(
                            written.substring(0, time.start()) + " " + written.substring(time.end()), timeOfDay(time))
                    : onItsDay(written, null);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** @param text the date and the zone, without the time */
    private Optional<Instant> onItsDay(String text, @Nullable LocalTime time) {
        Matcher date = FORMS.stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::find)
                .findFirst()
                .orElse(null);
        if (date == null) {
            return Optional.empty();
        }
        LocalDate day = day(date);
        String after = text.substring(date.end());
        // Other digits are a time that was not understood, and midnight would be a wrong one.
        boolean timeLost = time == null
                && DIGIT.matcher(OFFSET.matcher(after).replaceFirst("")).find();
        if (timeLost || day.getYear() < FIRST_YEAR) {
            return Optional.empty();
        }
        ZoneId named = zoneOf(text.substring(0, date.start()) + " " + after);
        return Optional.of(day.atTime(time == null ? LocalTime.MIDNIGHT : time)
                .atZone(named)
                .toInstant());
    }

    private static LocalDate day(Matcher date) {
        String monthText = date.group("month").toLowerCase(Locale.ROOT);
        int month = Character.isDigit(monthText.charAt(0)) ? number(date, "month") : MONTHS.getOrDefault(monthText, 0);
        int year = number(date, "year");
        if (date.group("year").length() == 2) {
            year += year < 70 ? 2000 : 1900;
        }
        return LocalDate.of(year, month, number(date, "day"));
    }

    private static LocalTime timeOfDay(Matcher time) {
        int hour = number(time, "hour");
        if (time.group("am") != null || time.group("pm") != null) {
            hour = hour % 12 + (time.group("pm") != null ? 12 : 0);
        }
        return LocalTime.of(hour, number(time, "minute"), Math.min(59, number(time, "second")));
    }

    /** A name with several meanings, such as IST, is most likely the source's own zone. */
    private ZoneId zoneOf(String text) {
        Matcher offset = OFFSET.matcher(text);
        if (offset.find()) {
            int sign = offset.group("sign").equals("-") ? -1 : 1;
            return ZoneOffset.ofHoursMinutes(sign * number(offset, "hours"), sign * number(offset, "minutes"));
        }
        return Arrays.stream(text.replace(".", "").toUpperCase(Locale.ROOT).split("\\P{L}+"))
                .flatMap(word -> Stream.ofNullable(ZONE_HOURS.get(word)))
                .findFirst()
                .<ZoneId>map(ZoneOffset::ofHours)
                .orElse(zone);
    }

    private static int number(Matcher match, String group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }

    private static Map<String, Integer> zoneHours() {
        Map<Integer, String> names = Map.ofEntries(
                Map.entry(-8, "PST"),
                Map.entry(-7, "PDT MST"),
                Map.entry(-6, "MDT CST"),
                Map.entry(-5, "CDT EST"),
                Map.entry(-4, "EDT"),
                Map.entry(0, "Z UT UTC GMT WET"),
                Map.entry(1, "BST CET WEST"),
                Map.entry(2, "CEST EET"),
                Map.entry(3, "EEST MSK"),
                Map.entry(7, "ICT WIB"),
                Map.entry(8, "HKT SGT"),
                Map.entry(9, "JST KST"),
                Map.entry(10, "AEST"),
                Map.entry(11, "AEDT"));
        Map<String, Integer> hours = new HashMap<>();
        names.forEach((offset, zones) -> Arrays.stream(zones.split(" ")).forEach(name -> hours.put(name, offset)));
        return hours;
    }

    private static Map<String, Integer> months() {
        Map<String, Integer> months = new HashMap<>(Map.of("sept", 9));
        for (String language : List.of("en", "pt", "es", "fr", "de", "it", "nl", "id")) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)) {
                    String name = month.getDisplayName(style, Locale.forLanguageTag(language));
                    months.putIfAbsent(name.toLowerCase(Locale.ROOT).replace(".", ""), month.getValue());
                }
            }
        }
        return months;
    }
}
