package io.podium.news.crawler.parse;

import io.podium.core.time.WrittenDate;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads dates as feeds write them: RFC 822 and ISO 8601 with their usual liberties, and months in many
 * languages. A date that could be read two ways, such as 01/02/2024, is unreadable.
 *
 * @param zone for a date that names none
 */
public record FeedDates(ZoneId zone) {
    private static final Pattern OFFSET =
            Pattern.compile("(?<sign>[+-])(?<hours>\\d{1,2}?):?(?<minutes>\\d{2})?(?![\\d:])");
    private static final Pattern EAST_ASIAN = Pattern.compile("(\\d{4}) ?[年년] ?(\\d{1,2}) ?[月월] ?(\\d{1,2}) ?[日일]");
    private static final Pattern VIETNAMESE =
            Pattern.compile("(?iu)(\\d{1,2}) th(?:áng|g)? ?(\\d{1,2}),? (?:năm )?(\\d{4})");
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final Map<String, Integer> ZONE_HOURS = zoneHours();
    /** Earlier dates are a program's zero, not a day on which anything was published. */
    private static final int FIRST_YEAR = 1971;

    public Optional<Instant> parse(String text) {
        try {
            return WrittenDate.find(respelt(text)).flatMap(this::instant);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Takes out the words that some languages put between a date's parts. */
    private static String respelt(String text) {
        return VIETNAMESE
                .matcher(EAST_ASIAN.matcher(text).replaceFirst("$1-$2-$3 "))
                .replaceFirst("$3-$2-$1")
                .replaceAll("(?i) del? ", " ");
    }

    private Optional<Instant> instant(WrittenDate written) {
        int year = written.year() + (!written.shortYear() ? 0 : written.year() < 70 ? 2000 : 1900);
        boolean inDoubt =
                written.mayBeSwapped() && (written.shortYear() || Math.max(written.day(), written.month()) <= 12);
        // Other digits are a time that was not understood, and midnight would be a wrong one.
        boolean timeLost = written.time() == null
                && DIGIT.matcher(OFFSET.matcher(written.after()).replaceFirst(""))
                        .find();
        if (inDoubt || timeLost || year < FIRST_YEAR) {
            return Optional.empty();
        }
        return Optional.of(written.date(year, written.mayBeSwapped() && written.month() > 12)
                .atTime(Objects.requireNonNullElse(written.time(), LocalTime.MIDNIGHT)
                        .withNano(0))
                .atZone(zoneOf(written.before() + " " + written.after()))
                .toInstant());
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
                Map.entry(3, "EEST MSK МСК"),
                Map.entry(7, "ICT WIB"),
                Map.entry(8, "HKT SGT"),
                Map.entry(9, "JST KST"),
                Map.entry(10, "AEST"),
                Map.entry(11, "AEDT"));
        Map<String, Integer> hours = new HashMap<>();
        names.forEach((offset, zones) -> Arrays.stream(zones.split(" ")).forEach(name -> hours.put(name, offset)));
        return hours;
    }
}
