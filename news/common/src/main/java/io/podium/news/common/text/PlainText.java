package io.podium.news.common.text;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Makes a publisher's text one bounded line. */
public final class PlainText {
    // Controls, halves of surrogate pairs, and the marks that would turn the text around it.
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069\\u200B\\uFEFF\\uFFFE\\uFFFF&&[^\\s]]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    private PlainText() {}

    /** Longer text is cut at a space and ends in an ellipsis. */
    public static String line(String text, int maxCharacters) {
        String printable = UNPRINTABLE.matcher(text).replaceAll("");
        String line =
                Normalizer.normalize(SPACES.matcher(printable).replaceAll(" ").strip(), Normalizer.Form.NFC);
        if (line.length() <= maxCharacters) {
            return line;
        }
        int end = line.lastIndexOf(' ', maxCharacters - 1);
        if (end < maxCharacters / 2) {
            end = maxCharacters - (Character.isLowSurrogate(line.charAt(maxCharacters - 1)) ? 2 : 1);
        }
        return line.substring(0, end) + "…";
    }
}
