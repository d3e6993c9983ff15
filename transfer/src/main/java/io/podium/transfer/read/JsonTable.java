package io.podium.transfer.read;

import io.podium.transfer.TransferException;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.Names;
import io.podium.transfer.cell.NumberCells;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NumericNode;

/**
 * JSON objects, one a line or in one array. A value's column is its dotted path, such as {@code video.id}, and the paths
 * of the first objects that {@code --where} keeps are the header.
 */
final class JsonTable extends InputTable {
    private static final ObjectReader JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Python writes NaN for a value that is missing.
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build()
            .reader();
    private static final Pattern ARRAY_OF_OBJECTS = Pattern.compile("\\s*+(?://.*+\\s*+)*+\\[\\s*\\{");
    private static final int HEAD_OBJECTS = 1000;
    private static final int MAX_NAMES = 10_000;

    /** @param text what the line holds, for a message */
    private record Entry(long line, JsonNode value, String text) {}

    /** @param place among the header's names, or -1 */
    private record Meaning(int place, @Nullable Field field) {}

    private final InputFile file;
    private final boolean array;
    private final ReadOptions options;
    private final List<String> asked;
    private final Map<String, Meaning> meanings = new HashMap<>();

    private JsonTable(InputFile file, boolean array, Columns columns, ReadOptions options) {
        super(columns, options.where());
        this.file = file;
        this.array = array;
        this.options = options;
        this.asked = askedFor(options);
    }

    static boolean isArray(InputFile file) throws IOException {
        char[] start = new char[1024];
        try (Reader text = file.open(bytes -> {})) {
            return ARRAY_OF_OBJECTS
                    .matcher(new String(start, 0, IOUtils.read(text, start)))
                    .lookingAt();
        }
    }

    static boolean isComment(String line) {
        return line.startsWith("#") || line.startsWith("//");
    }

    static JsonTable open(InputFile file, boolean array, ReadOptions options) throws IOException {
        List<String> asked = askedFor(options);
        List<String> filtered = options.where().names();
        Set<String> kept = new LinkedHashSet<>();
        Set<String> all = new LinkedHashSet<>();
        int[] objects = {0};
        scanEntries(file, array, bytes -> {}, entry -> {
            Map<String, JsonNode> values = flatten(entry.value(), asked);
            List<String> paths = values.keySet().stream()
                    .filter(path -> !values.getOrDefault(path, MissingNode.getInstance())
                            .isObject())
                    .toList();
            paths.stream().takeWhile(path -> all.size() < MAX_NAMES).forEach(all::add);
            if (options.where().keeps(name -> {
                int place = Columns.placeOf(filtered.get(name), paths);
                return place < 0 ? "" : CellText.trim(text(values.get(paths.get(place))));
            })) {
                paths.stream().takeWhile(path -> kept.size() < MAX_NAMES).forEach(kept::add);
                objects[0]++;
            }
            // What the user has named may first appear far down the file.
            return objects[0] == 0
                    || objects[0] % HEAD_OBJECTS != 0
                    || (!options.shared()
                            && asked.stream().anyMatch(name -> Columns.placeOf(name, List.copyOf(all)) < 0));
        });
        if (all.isEmpty()) {
            throw new TransferException(
                    "No line of the file is a whole JSON object. Make it JSON Lines, one object a line: jq -c . FILE");
        }
        // The unwanted objects may be of any shape, so they give only the names that were asked for.
        List<String> others = List.copyOf(all);
        kept.addAll(
                kept.isEmpty()
                        ? others
                        : asked.stream()
                                .map(name -> Columns.placeOf(name, others))
                                .filter(place -> place >= 0)
                                .map(others::get)
                                .toList());
        List<String> names = List.copyOf(kept);
        return new JsonTable(
                file, array, Columns.of(names, options).orElseThrow(() -> Columns.notFound(names, options)), options);
    }

    private static List<String> askedFor(ReadOptions options) {
        return Stream.concat(options.columns().stream().map(ColumnChoice::name), options.where().names().stream())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static void scanEntries(InputFile file, boolean array, LongConsumer progress, Predicate<Entry> visitor)
            throws IOException {
        if (!array) {
            file.scanLines(progress, line -> {
                String text = CellText.trim(line.text());
                return isComment(text) || visitor.test(new Entry(line.number(), parse(text), text));
            });
            return;
        }
        ObjectReader element = JSON.without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        long line = 1;
        try (JsonParser in = element.createParser(file.open(progress))) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                line = in.currentTokenLocation().getLineNr();
                if (token != JsonToken.START_ARRAY
                        && token != JsonToken.END_ARRAY
                        && !visitor.test(new Entry(line, element.readTree(in), ""))) {
                    return;
                }
            }
        } catch (JacksonException e) {
            throw new TransferException(
                    "The JSON array is broken or cut short from line " + line + " on. Mend it, or export it again.", e);
        }
    }

    private static JsonNode parse(String line) {
        try {
            return JSON.readTree(line.endsWith(",") ? line.substring(0, line.length() - 1) : line);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** Every value by its path, containers too. An array is entered only if a path asks for it, as {@code items.0.id} does. */
    private static Map<String, JsonNode> flatten(JsonNode object, List<String> asked) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        object.forEachEntry((name, value) -> flatten(name, unwrap(value), asked, values));
        return values;
    }

    private static void flatten(String path, JsonNode value, List<String> asked, Map<String, JsonNode> into) {
        into.put(path, value);
        if (value.isObject()) {
            value.forEachEntry((name, inner) -> flatten(path + "." + name, unwrap(inner), asked, into));
        } else if (value.isArray() && asked.stream().anyMatch(name -> name.startsWith(path + "."))) {
            for (int i = 0; i < value.size(); i++) {
                flatten(path + "." + i, unwrap(value.get(i)), asked, into);
            }
        }
    }

    /** MongoDB writes an id as {@code {"$oid": "..."}}, and dates and large numbers likewise. */
    private static JsonNode unwrap(JsonNode value) {
        return value.isObject()
                        && value.size() == 1
                        && value.propertyNames().iterator().next().startsWith("$")
                ? unwrap(value.iterator().next())
                : value;
    }

    private static String text(@Nullable JsonNode value) {
        if (value == null || value.isNull() || (value instanceof NumericNode number && number.isNaN())) {
            return "";
        }
        return value.isContainer()
                ? value.toString()
                : value.isBigDecimal() ? NumberCells.write(value.decimalValue()) : value.asString();
    }

    @Override
    public void scan(LongConsumer progress, RowVisitor visitor) throws IOException {
        scanEntries(file, array, progress, entry -> offer(row(entry), visitor));
    }

    private InputRow row(Entry entry) {
        if (!entry.value().isObject()) {
            return InputRow.broken(entry.line(), "the line is not one JSON object with each key once", entry.text());
        }
        Map<Field, String> cells = new EnumMap<>(Field.class);
        String[] all = new String[columns().names().size()];
        Arrays.fill(all, "");
        BadRow fault = null;
        for (Map.Entry<String, JsonNode> member : flatten(entry.value(), asked).entrySet()) {
            Meaning meaning = meaningOf(member.getKey());
            JsonNode value = member.getValue();
            if (meaning.place() >= 0) {
                all[meaning.place()] = text(value);
            }
            Field field = meaning.field();
            if (field != null && value.isContainer() && !(field == Field.TAGS && value.isArray())) {
                fault = new BadRow(field.label() + " must be a string or a number", value.toString());
            } else if (field != null && !text(value).isEmpty()) {
                cells.put(field, text(value));
            } else if (field != null && field.isErasable()) {
                cells.putIfAbsent(field, "");
            }
        }
        return new InputRow(entry.line(), cells, Arrays.asList(all), fault, true);
    }

    private Meaning meaningOf(String path) {
        if (meanings.size() > MAX_NAMES) {
            meanings.clear();
        }
        return meanings.computeIfAbsent(path, name -> {
            int place = Columns.placeOf(name, columns().names());
            return new Meaning(
                    place,
                    Arrays.stream(Field.values())
                            .filter(field -> isNamed(field, name, place))
                            .findFirst()
                            .orElse(null));
        });
    }

    /** A key may be spelt in several ways in one file, and an optional field may first appear far down it. */
    private boolean isNamed(Field field, String path, int place) {
        if (columns().places().containsKey(field)) {
            String name = columns().nameOf(field);
            return Names.key(path).equals(Names.key(name)) && path.contains(".") == name.contains(".");
        }
        return place < 0
                && columns().kind().fields().contains(field)
                && !options.chooses(field)
                && field.keys().contains(Names.key(path))
                && columns().names().stream().noneMatch(name -> name.startsWith(path + "."));
    }
}
