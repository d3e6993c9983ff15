package io.podium.core.column;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of times or of lengths of time, whose unit the user may give after a colon: {@code position:ms}.
 *
 * @param givenUnit null if the user has given none
 */
public record ColumnName(String name, @Nullable TimeUnit givenUnit) {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    /** Databases fold {@code msPlayed} to one word, and so hide its unit. */
    private static final Pattern RUN_TOGETHER =
            Pattern.compile("(?i)(?<=^ms|^millis|^milliseconds|^minutes|^seconds)(?=played|watched|viewed)"
                    + "|(?<=time|played|watched|duration|position)(?=(ms|msec|millis|milliseconds|mins?|minutes)$)");

    private static final Map<String, TimeUnit> UNITS = new HashMap<>();

    static {
        Map.of(
                        TimeUnit.NANOSECONDS, "ns nanos nanoseconds",
                        TimeUnit.MICROSECONDS, "us usec usecs micros microseconds",
                        TimeUnit.MILLISECONDS,
                                "ms msec msecs milli millis millisec millisecs millisecond milliseconds millisekunden"
                                        + " millisecondes milisegundos milissegundos millisecondi мс ミリ秒 毫秒",
                        TimeUnit.SECONDS, "s sec secs second seconds sekunden secondes segundos secondi giây сек 秒",
                        TimeUnit.MINUTES, "min mins minute minutes minuten minutos minuti phút menit мин 分 分钟",
                        TimeUnit.HOURS, "h hr hrs hour hours stunden heures horas giờ часы 小时")
                .forEach((unit, words) -> List.of(words.split(" ", -1)).forEach(word -> UNITS.put(word, unit)));
    }

    public static ColumnName parse(String text) {
        int colon = text.lastIndexOf(':');
        TimeUnit unit = colon > 0 ? UNITS.get(text.substring(colon + 1)) : null;
        return new ColumnName(unit == null ? text : text.substring(0, colon), unit);
    }

    /** The unit of a length of time: the one given, else the one that the name says, else seconds. */
    public TimeUnit lengthUnit() {
        return givenUnit != null ? givenUnit : unitSaidBy(name).orElse(TimeUnit.SECONDS);
    }

    /** The last unit among the words, so {@code min_watched_sec} is in seconds. */
    public static Optional<TimeUnit> unitSaidBy(String name) {
        return words(name).stream().map(UNITS::get).filter(Objects::nonNull).reduce((earlier, later) -> later);
    }

    /** In lower case: {@code msPlayed} and {@code MS_PLAYED} are both "ms" and "played". */
    public static List<String> words(String name) {
        return WORD_BREAK
                .splitAsStream(Normalizer.normalize(name, Normalizer.Form.NFKC))
                .flatMap(RUN_TOGETHER::splitAsStream)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    public static double toSeconds(double length, TimeUnit unit) {
        return unit == TimeUnit.SECONDS ? length : length * unit.toNanos(1) / 1e9;
    }
}
