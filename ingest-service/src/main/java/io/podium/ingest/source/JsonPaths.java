package io.podium.ingest.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * Picks the values at some dotted paths out of a JSON object, in one pass that builds no tree. It holds the values of the
 * object that it read last, so it belongs to one thread.
 */
final class JsonPaths {
    private static final int MAX_DEPTH = 64;
    /** A zero and a schema's id, which the serializers of Confluent's Schema Registry put before the JSON. */
    private static final int REGISTRY_PREFIX_BYTES = 5;

    private static final JsonFactory JSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    /** A step on the way to some values, which may be the end of one's path. */
    private static final class Place {
        final Map<String, Place> members = new HashMap<>();

        @Nullable
        Value target;
    }

    /** What the last object had at one path. */
    static final class Value {
        private JsonToken token = JsonToken.VALUE_NULL;
        private @Nullable String text;

        /** {@code VALUE_NULL} also if there was nothing. */
        JsonToken token() {
            return token;
        }

        /** A string, or a number or a boolean as it was written; else null. */
        @Nullable
        String text() {
            return text;
        }

        void set(@Nullable String string) {
            token = string == null ? JsonToken.VALUE_NULL : JsonToken.VALUE_STRING;
            text = string;
        }
    }

    private final Place root = new Place();
    private final Map<String, Value> byPath = new HashMap<>();
    private final List<Value> values = new ArrayList<>();

    boolean has(String path) {
        return byPath.containsKey(path);
    }

    Value at(String path) {
        return byPath.computeIfAbsent(path, unseen -> {
            Value value = new Value();
            values.add(value);
            link(root, path, value);
            return value;
        });
    }

    /** Any dot may also be part of a name, as in {@code {"video.id": 7}}. */
    private static void link(Place from, String path, Value target) {
        from.members.computeIfAbsent(path, name -> new Place()).target = target;
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            link(
                    from.members.computeIfAbsent(path.substring(0, dot), name -> new Place()),
                    path.substring(dot + 1),
                    target);
        }
    }

    /** Returns null, or else why the bytes cannot be read. Jackson's own message is left out, as it quotes them. */
    @Nullable
    String read(byte[] json) {
        for (Value value : values) {
            value.set(null);
        }
        int start = json.length > REGISTRY_PREFIX_BYTES && json[0] == 0 && json[REGISTRY_PREFIX_BYTES] == '{'
                ? REGISTRY_PREFIX_BYTES
                : 0;
        try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), json, start, json.length - start)) {
            if (in.nextToken() == JsonToken.START_OBJECT) {
                readValue(in, root);
                if (in.nextToken() == null) {
                    return null;
                }
            }
            return "A record must be one JSON object.";
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            return "The record is not valid JSON, or nests over " + MAX_DEPTH + " deep"
                    + (at == null || at.getByteOffset() < 0 ? "." : ", near byte " + at.getByteOffset() + ".");
        }
    }

    private static void readValue(JsonParser in, @Nullable Place place) {
        JsonToken token = in.currentToken();
        Value target = place == null ? null : place.target;
        if (target != null) {
            target.token = token;
            target.text = token.isScalarValue() && token != JsonToken.VALUE_NULL ? in.getString() : null;
        }
        if (place == null || place.members.isEmpty()) {
            in.skipChildren();
        } else if (token == JsonToken.START_OBJECT) {
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                in.nextToken();
                readValue(in, place.members.get(name));
            }
        } else if (token == JsonToken.START_ARRAY) {
            for (int index = 0; in.nextToken() != JsonToken.END_ARRAY; index++) {
                readValue(in, place.members.get(Integer.toString(index)));
            }
        }
    }
}
