package io.podium.core.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The rules for a category, a tag and a channel's id. */
public final class Labels {
    public static final int MAX_CHARACTERS = 128;
    public static final int MAX_TAGS = 100;

    /** Folding can lengthen a label. With this bound, a folded one is no larger than the largest that is given. */
    public static final int MAX_BYTES = 4 * MAX_CHARACTERS;

    private Labels() {}

    /** The form in which categories and tags are compared: without regard to case, padding or Unicode form. */
    public static String fold(String label) {
        if (label.chars().allMatch(c -> c < 0x80)) {
            return label.strip().toLowerCase(Locale.ROOT);
        }
        // The way through the capitals makes "ß" and "ss", and the two small sigmas, the same.
        String caseless = Normalizer.normalize(label, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        return trim(Normalizer.normalize(caseless, Normalizer.Form.NFKC));
    }

    /** Also drops the no-break and zero-width spaces that come with text copied from a web page. */
    public static String trim(String label) {
        int from = 0;
        int to = label.length();
        while (from < to && isPadding(label.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(label.charAt(to - 1))) {
            to--;
        }
        return label.substring(from, to);
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF';
    }

    /** Returns the folded category or tag, or throws an {@link IllegalArgumentException} that names the field. */
    public static String check(String field, String label) {
        String folded = fold(checkId(field, trim(label)));
        if (folded.getBytes(UTF_8).length > MAX_BYTES) {
            throw tooLong(field);
        }
        return folded;
    }

    /** The same for a channel's id, which is returned as it is. */
    public static String checkId(String field, String id) {
        if (id.codePointCount(0, id.length()) > MAX_CHARACTERS) {
            throw tooLong(field);
        }
        // UTF-8 would turn half a surrogate pair into '?', and so merge different labels.
        if (id.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw new IllegalArgumentException(field + " must be well-formed Unicode without control characters");
        }
        return id;
    }

    private static IllegalArgumentException tooLong(String field) {
        return new IllegalArgumentException(field + " must be at most " + MAX_CHARACTERS + " characters long");
    }

    /** The tags without padding, empty ones or repeats, in the order and the spelling of their first mention. */
    public static List<String> distinct(List<String> tags) {
        Set<String> seen = new HashSet<>(Set.of(""));
        return tags.stream()
                .map(Labels::trim)
                .filter(tag -> seen.add(fold(tag)))
                .toList();
    }
}
