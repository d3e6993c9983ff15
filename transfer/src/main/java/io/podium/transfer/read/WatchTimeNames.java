package io.podium.transfer.read;

import io.podium.core.column.ColumnName;
import io.podium.transfer.cell.Names;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from its name whether a column of a log holds the time watched. Passing over one would count every skip. */
final class WatchTimeNames {
    private static final Set<String> WATCHING = words(
            "watch watched watching watchtime play played playing playback playtime view viewed viewing listen listened");
    /** A {@code view_time_ms} may be when, and a {@code playback_duration_ms} how long the video is. */
    private static final Set<String> EVENTS = words("view play playback");

    private static final Set<String> ATTENTION = words("spent engaged engagement dwell streamed consumed");
    private static final Set<String> LENGTH = words("time duration length");
    /** Words that make it an instant, or the length of something else. */
    private static final Set<String> OTHER = words(
            "at on date timestamp ts epoch unix utc local zone id start started end ended first last startup load buffer buffering latency");

    private static final Pattern IN_ONE_WORD = Pattern.compile(
            "watched|(watch|view|play)(ed)?(duration|ms|millis|min|sec)s?|watch(ed)?time.*|playtime|timeplayed|.+watched");

    private WatchTimeNames() {}

    /** Such as {@code ms_played} and {@code Watch time (minutes)}: the time watched and its unit, and nothing else. */
    static boolean isPlain(String name) {
        List<String> words = ColumnName.words(name);
        return ColumnName.unitSaidBy(name).isPresent()
                && words.stream().anyMatch(WATCHING::contains)
                && (words.stream().noneMatch(LENGTH::contains) || words.stream().noneMatch(EVENTS::contains))
                && words.stream()
                        .allMatch(word -> WATCHING.contains(word)
                                || LENGTH.contains(word)
                                || word.equals("in")
                                || ColumnName.unitSaidBy(word).isPresent());
    }

    static boolean isLikely(String name) {
        List<String> words = ColumnName.words(name);
        return IN_ONE_WORD.matcher(Names.key(name)).matches()
                || (words.stream().anyMatch(word -> WATCHING.contains(word) || ATTENTION.contains(word))
                        && words.stream().noneMatch(OTHER::contains)
                        && (words.stream().anyMatch(LENGTH::contains)
                                || ColumnName.unitSaidBy(name).isPresent()));
    }

    private static Set<String> words(String words) {
        return Set.of(words.split(" ", -1));
    }
}
