package io.podium.ingest.admin;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.VoidSpan;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the bodies of the admin routes. Each method throws an {@link IllegalArgumentException} that states the broken rule. */
final class AdminBodies {
    private static final Set<String> VOID_FIELDS = Set.of("from", "to", "country");

    private AdminBodies() {}

    static Details details(byte[] body) {
        JsonNode json = object(body);
        Details details = Details.newBuilder()
                .setTitle(text(json, "title"))
                .setUrl(text(json, "url"))
                .setThumbnailUrl(text(json, "thumbnailUrl"))
                .build();
        require(
                details.getSerializedSize() > 0,
                "The body must give title, url or thumbnailUrl. DELETE erases details");
        return details;
    }

    static VoidSpan voidSpan(byte[] body, long nowMillis) {
        JsonNode json = object(body);
        // A void cannot be undone, and a misspelt "country" would widen it to the world.
        require(VOID_FIELDS.containsAll(json.propertyNames()), "The body may hold only from, to and country");
        long fromMillis = millis(json, "from");
        require(
                fromMillis >= Window.MONTH.fromMillis(nowMillis) && fromMillis <= nowMillis,
                "from must lie in the last 30 days. A number is read as milliseconds, not seconds");
        String code = text(json, "country");
        Country country = code.isEmpty()
                ? Country.WORLD
                : Country.parse(code)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "country must be an ISO 3166-1 alpha-2 code, or absent for every country"));
        return VoidSpan.newBuilder()
                .setFromMillis(fromMillis)
                .setToMillis(millis(json, "to"))
                .setCountry(country.number())
                .build();
    }

    static ViewBatches.Batch importBatch(byte[] body) {
        ViewBatches.Batch batch = ViewBatches.parse(body);
        require(
                batch.views().isEmpty()
                        && batch.commands().stream()
                                .allMatch(command ->
                                        command.hasDetails() || command.hasHidden() || command.hasBaseline()),
                "An import holds only imported views, details, hidden flags and baselines");
        return batch;
    }

    private static JsonNode object(byte[] body) {
        try {
            JsonNode json = JsonMapper.shared().readTree(body);
            require(json.isObject(), "The body must be a JSON object");
            return json;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("The body is not JSON", e);
        }
    }

    private static String text(JsonNode json, String field) {
        if (!json.hasNonNull(field)) {
            return "";
        }
        require(json.path(field).isString(), field + " must be a string");
        return json.path(field).asString().strip();
    }

    private static long millis(JsonNode json, String field) {
        JsonNode value = json.path(field);
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return value.asLong();
        }
        if (value.isString() && value.asString().matches("\\d{1,18}")) {
            return Long.parseLong(value.asString());
        }
        try {
            return OffsetDateTime.parse(value.asString("")).toInstant().toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    field + " must be ISO 8601 with an offset, such as 2027-01-05T09:00:00Z, or epoch milliseconds", e);
        }
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
