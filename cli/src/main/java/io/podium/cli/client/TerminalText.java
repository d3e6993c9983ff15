package io.podium.cli.client;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Makes other people's text safe to print. */
public final class TerminalText {
    // Controls drive the terminal, format characters reorder or hide text, and separators break the line.
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private TerminalText() {}

    public static String of(JsonNode object, String field) {
        return escape(object.path(field).asString());
    }

    /** Writes each unsafe character as JSON would escape it, so compact JSON keeps its meaning. */
    public static String escape(String text) {
        return UNSAFE.matcher(text).replaceAll(unsafe -> {
            StringBuilder escaped = new StringBuilder();
            unsafe.group()
                    .chars()
                    .forEach(c -> escaped.append("\\u").append(HexFormat.of().toHexDigits((char) c)));
            return Matcher.quoteReplacement(escaped.toString());
        });
    }
}
