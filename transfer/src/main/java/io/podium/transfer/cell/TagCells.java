package io.podium.transfer.cell;

import io.podium.core.catalogue.Labels;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A video's tags on their way into and out of one cell. */
public final class TagCells {
    private static final JsonMapper JSON = JsonMapper.builder()
            // That is how Python writes a list.
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .build();
    private static final Pattern POSTGRES_ELEMENT = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*+)\"|[^,\"]+");
    private static final Set<String> NO_TAGS = Set.of("[none]", "(no genres listed)");

    private TagCells() {}

    public static List<String> read(String text) {
        return CellText.isMissing(text) || NO_TAGS.contains(text)
                ? List.of()
                : Labels.distinct(array(text).orElseGet(() -> split(text)));
    }

    /** With bars between them where that reads back the same, and otherwise as JSON. */
    public static String write(List<String> tags) {
        String joined = String.join("|", tags);
        return read(joined).equals(tags) ? joined : JSON.writeValueAsString(tags);
    }

    private static Optional<List<String>> array(String text) {
        if (text.startsWith("{") && text.endsWith("}")) {
            return Optional.of(POSTGRES_ELEMENT
                    .matcher(text.substring(1, text.length() - 1))
                    .results()
                    .map(element -> element.group(1) == null
                            ? element.group()
                            : element.group(1).replaceAll("\\\\(.)", "$1"))
                    .toList());
        }
        if (!text.startsWith("[")) {
            return Optional.empty();
        }
        try {
            List<JsonNode> elements = JSON.readTree(text)
                    .valueStream()
                    .filter(tag -> !tag.isNull())
                    .toList();
            if (elements.stream().anyMatch(JsonNode::isContainer)) {
                throw new BadRow("tags must be a list of strings (ignore the column with --column tags=)", text);
            }
            return Optional.of(elements.stream().map(JsonNode::asString).toList());
        } catch (JacksonException notAnArray) {
            return Optional.empty();
        }
    }

    /** YouTube's own exports put quotes around the tags that have spaces. */
    private static List<String> split(String text) {
        return Arrays.stream(text.split(text.contains("|") ? "\\|" : ","))
                .map(String::strip)
                .map(tag -> tag.length() > 1 && tag.startsWith("\"") && tag.endsWith("\"")
                        ? tag.substring(1, tag.length() - 1)
                        : tag)
                .toList();
    }
}
