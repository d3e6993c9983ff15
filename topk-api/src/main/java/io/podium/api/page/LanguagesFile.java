package io.podium.api.page;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks the translations at start-up, so that a mistake is shown to the operator and not to readers. */
final class LanguagesFile {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern TAG = Pattern.compile("(?i)[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|[0-9]{3}))?");

    private LanguagesFile() {}

    static JsonNode read(Path file) {
        JsonNode languages = parse(file);
        if (!languages.isObject()) {
            throw fault(file, "must hold an object such as {\"de\": {\"status.pause\": \"Anhalten\"}}");
        }
        languages.forEachEntry((tag, phrases) -> {
            if (!TAG.matcher(tag).matches() || !phrases.isObject()) {
                throw fault(file, "has \"" + tag + "\" where it needs a language, such as pt-BR, with its phrases");
            }
            phrases.forEachEntry((key, phrase) -> {
                if (!isPhrase(phrase)) {
                    throw fault(file, "must give " + tag + "'s " + key + " as text, or plural forms with \"other\"");
                }
            });
        });
        return languages;
    }

    private static boolean isPhrase(JsonNode phrase) {
        return phrase.isString() || (phrase.has("other") && phrase.valueStream().allMatch(JsonNode::isString));
    }

    private static JsonNode parse(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw fault(file, "is over 1 MiB");
            }
            return JsonMapper.shared().readTree(Files.readAllBytes(file));
        } catch (IOException e) {
            throw fault(file, "cannot be read: " + e);
        } catch (JacksonException e) {
            throw fault(file, "is not JSON in UTF-8: " + e.getMessage());
        }
    }

    private static StartupException fault(Path file, String problem) {
        return new StartupException("podium.page.languages-file " + file + " " + problem + ".");
    }
}
