package io.podium.core.time;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date and a time of day, found in text that a person or any program wrote. It settles nothing that the text leaves
 * open. The zone, the century of a short year and the order of {@code 01/02/2024} are the caller's to decide, since an
 * import must refuse where a news feed may guess.
 *
 * @param shortYear the year has two digits
 * @param mayBeSwapped the date is all numbers with the year last, and {@code day} is merely the first of them
 * @param time null if there is none
 * @param before what precedes the date, without the time: a weekday, perhaps
 * @param after what follows the date, without the time: a zone, perhaps
 */
public record WrittenDate(
        int year,
        boolean shortYear,
        int month,
        int day,
        boolean mayBeSwapped,
        @Nullable LocalTime time,
        String before,
        String after) {
    private static final int MAX_CHARACTERS = 100;
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
    private static final String MONTH_NAME = "(?<month>\\p{L}{3,})";
    /** In {@code Jan 5 10:00} and {@code Jan 5, 10 AM} the 10 is no year. */
    private static final String YEAR = "(?<year>\\d{4}|(?<=[-/])\\d{2}|\\d{2}(?!:|\\s*[ap]\\.?m\\b))";

    private static final Pattern YEAR_FIRST = form("(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})");
    private static final Pattern YEAR_LAST = form("(?<day>\\d{1,2})[-/.](?<month>\\d{1,2})[-/.](?<year>\\d{4}|\\d{2})");
    private static final List<Pattern> FORMS = List.of(
            YEAR_FIRST,
            form(DAY + "[-/\\s]+" + MONTH_NAME + "[-/.,\\s]+" + YEAR),
            form(MONTH_NAME + "\\.?\\s+" + DAY + ",?\\s+" + YEAR),
            YEAR_LAST);

    /** After a sign, {@code 07:00} is an offset. SA and CH are Vietnamese for AM and PM. */
    private static final Pattern TIME = Pattern.compile("(?i)(?:^T|(?<![\\d+-]))(?<hour>\\d{1,2})"
            + "(?:[:.h](?<minute>\\d{2})(?:[:.](?<second>\\d{2})(?:[.,](?<fraction>\\d+))?)?(?!\\d)|(?=\\s*[ap]\\.?m\\b))"
            + "(?:\\s*(?:(?<am>a\\.?m|sa)|(?<pm>p\\.?m|ch))(?=Z?\\b)\\.?)?");

    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d{2})(\\d{2})(\\d{2})(?:[T _]?(\\d{2})(\\d{2})(\\d{2})?(Z|[+-]\\d{4})?)?");
    /** As C's asctime and Java's {@code Date} print it: {@code Fri Mar 15 13:05:00 UTC 2024}. */
    private static final Pattern YEAR_AFTER_TIME =
            Pattern.compile("(.*\\p{L}\\s+\\d{1,2})(\\s+\\d{1,2}:\\d{2}.*)(\\s(?:19|20)\\d{2})");

    private static Pattern form(String date) {
        return Pattern.compile("(?i)(?<![\\d\\p{L}]|\\d:)" + date + "(?!\\d)");
    }

    /**
     * Empty if the text holds no date.
     *
     * @throws DateTimeException if its time of day does not exist
     */
    public static Optional<WrittenDate> find(String text) {
        if (text.length() <= MAX_CHARACTERS) {
            String plain = respell(Normalizer.normalize(text, Normalizer.Form.NFKC)
                    .replace('\u2212', '-')
                    .strip());
            for (Pattern form : FORMS) {
                Matcher date = form.matcher(plain);
                if (date.find()) {
                    return Optional.of(of(date, plain.substring(0, date.start()), plain.substring(date.end())));
                }
            }
        }
        return Optional.empty();
    }

    /** Throws a {@link DateTimeException} if there is no such day. */
    public LocalDate date(int fullYear, boolean swapped) {
        return LocalDate.of(fullYear, swapped ? day : month, swapped ? month : day);
    }

    private static String respell(String text) {
        Matcher compact = COMPACT.matcher(text);
        if (compact.matches()) {
            String seconds = compact.group(6) == null ? "" : ":$6";
            return compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3T$4:$5" + seconds + "$7");
        }
        Matcher yearAfterTime = YEAR_AFTER_TIME.matcher(text);
        return yearAfterTime.matches() ? yearAfterTime.replaceFirst("$1$3$2") : text;
    }

    private static WrittenDate of(Matcher date, String before, String following) {
        // Only ISO 8601 puts an offset straight after a date. Elsewhere the dash leads to the time.
        String after =
                following.startsWith("-") && !date.pattern().equals(YEAR_FIRST) ? following.substring(1) : following;
        Matcher time = TIME.matcher(after);
        boolean timeFollows = time.find();
        boolean timeLeads = !timeFollows && time.reset(before).find();
        return new WrittenDate(
                number(date, "year"),
                date.group("year").length() == 2,
                month(date.group("month")),
                number(date, "day"),
                date.pattern().equals(YEAR_LAST) && number(date, "day") != number(date, "month"),
                timeFollows || timeLeads ? timeOfDay(time) : null,
                timeLeads ? time.replaceFirst(" ") : before,
                timeFollows ? time.replaceFirst(" ") : after);
    }

    private static LocalTime timeOfDay(Matcher time) {
        int hour = number(time, "hour");
        if (hour <= 12 && (time.group("am") != null || time.group("pm") != null)) {
            hour = hour % 12 + (time.group("pm") != null ? 12 : 0);
        }
        int second = number(time, "second");
        String fraction = time.group("fraction");
        int millis = fraction == null ? 0 : Integer.parseInt((fraction + "00").substring(0, 3));
        // Java has no leap second.
        return LocalTime.of(hour, number(time, "minute"), second == 60 ? 59 : second, millis * 1_000_000);
    }

    private static int number(Matcher match, String group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }

    /** 0 for a word that is no month. */
    private static int month(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        return Character.isDigit(name.charAt(0))
                ? Integer.parseInt(name)
                : Arrays.stream(Month.values())
                        .filter(month -> month.name().startsWith(name))
                        .mapToInt(Month::getValue)
                        .findFirst()
                        .orElseGet(() -> ForeignMonths.of(name));
    }

    /** The main languages that name their months. Their names are slow to load, and seldom needed. */
    private static final class ForeignMonths {
        private static final Map<String, Integer> NUMBERS = new HashMap<>();

        /** Abbreviations vary, so any will do that begins the names of one month only. */
        static int of(String name) {
            List<Integer> begun = NUMBERS.entrySet().stream()
                    .filter(known -> known.getKey().startsWith(name))
                    .map(Map.Entry::getValue)
                    .distinct()
                    .toList();
            return NUMBERS.getOrDefault(name, begun.size() == 1 ? begun.get(0) : 0);
        }

        static {
            for (String language : "pt es fr de it nl id ru uk bg sr el tr pl cs ro sv da nb fi ar".split(" ", -1)) {
                for (Month month : Month.values()) {
                    for (TextStyle style : List.of(
                            TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)) {
                        String name = month.getDisplayName(style, Locale.forLanguageTag(language));
                        NUMBERS.putIfAbsent(name.toUpperCase(Locale.ROOT).replace(".", ""), month.getValue());
                    }
                }
            }
        }
    }
}
