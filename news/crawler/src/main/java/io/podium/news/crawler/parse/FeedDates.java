package io.podium.news.crawler.parse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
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

/**
 * Reads dates as feeds write them: RFC 822 and ISO 8601 with their usual liberties, and months in the main languages of
 * the Latin script. A date that could be read two ways, such as 01/02/2024, is unreadable.
 *
 * @param zone for a date that names none
 */
public record FeedDates(ZoneId zone) {
    private static final String TIME =
            "(?:[T\\s,-]+(?:at\\s+)?(?<hour>\\d{1,2})[:h](?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,]\\d+)?)?"
                    + "\\s*(?<half>[ap]m\\b)?)?\\s*(?<zone>.*)";
    private static final List<Pattern> FORMS = Stream.of(
                    "(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})",
                    "(?<day>\\d{1,2})[\\s-]+(?<month>\\p{L}{3,})[.,\\s-]+(?<year>\\d{4}|\\d{2})",
                    "(?<month>\\p{L}{3,})\\.?\\s+(?<day>\\d{1,2})(?:st|nd|rd|th)?,?\\s+(?<year>\\d{4})",
                    "(?<day>1[3-9]|2\\d|3[01])[-/.](?<month>\\d{1,2})[-/.](?<year>\\d{4})",
                    "(?<month>\\d{1,2})/(?<day>1[3-9]|2\\d|3[01])/(?<year>\\d{4})")
            .map(date -> Pattern.compile("(?i)(?<![\\d\\p{L}])" + date + TIME))
            .toList();
    private static final Pattern OFFSET =
            Pattern.compile("(?<sign>[+-])(?<hours>\\d{1,2}?):?(?<minutes>\\d{2})?(?![\\d:])");
    private static final Map<String, Integer> ZONE_HOURS = zoneHours();
    private static final Map<String, Integer> MONTHS = months();
    private static final int MAX_CHARACTERS = 100;
    /** Earlier dates are a program's zero, not a day on which anything was published. */
    private static final int FIRST_YEAR = 1971;

    public Optional<Instant> parse(String text) {
        if (text.length() > MAX_CHARACTERS) {
            return Optional.empty();
        }
        return FORMS.stream()
                .map(form -> form.matcher(text.strip()))
                .filter(Matcher::find)
                .findFirst()
                .flatMap(this::toInstant);
    }

    private Optional<Instant> toInstant(Matcher date) {
        String monthText = date.group("month").toLowerCase(Locale.ROOT);
        int month = Character.isDigit(monthText.charAt(0)) ? number(date, "month") : MONTHS.getOrDefault(monthText, 0);
        int year = number(date, "year");
        if (date.group("year").length() == 2) {
            year += year < 70 ? 2000 : 1900;
        }
        int hour = number(date, "hour");
        if (date.group("half") != null) {
            hour = hour % 12 + (date.group("half").equalsIgnoreCase("pm") ? 12 : 0);
        }
        try {
            LocalDateTime local = LocalDateTime.of(
                    year,
                    month,
                    number(date, "day"),
                    hour,
                    number(date, "minute"),
                    Math.min(59, number(date, "second")));
            return year < FIRST_YEAR
                    ? Optional.empty()
                    : Optional.of(local.atZone(zoneOf(date.group("zone"))).toInstant());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** A name with several meanings, such as IST, is most likely the source's own zone. */
    private ZoneId zoneOf(String text) {
        Matcher offset = OFFSET.matcher(text);
        if (offset.find()) {
            int sign = offset.group("sign").equals("-") ? -1 : 1;
            return ZoneOffset.ofHoursMinutes(sign * number(offset, "hours"), sign * number(offset, "minutes"));
        }
        Integer hours = ZONE_HOURS.get(text.replaceAll("\\P{L}", "").toUpperCase(Locale.ROOT));
        return hours == null ? zone : ZoneOffset.ofHours(hours);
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
