package io.podium.ingest.admin;

import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.core.proto.ViewsProto.ViewBatch;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.platform.web.RequestBodies;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads the bodies of the admin routes. Each method throws an {@link IllegalArgumentException} that states the broken rule. */
final class AdminBodies {
    private static final long LEAST_NUMERIC_PUBLICATION_MILLIS = 100_000_000_000L;
    private static final Map<String, DetailsPart> DETAILS = new TreeMap<>(Map.of(
            "title", DetailsPart.DETAILS_PART_TEXT,
            "url", DetailsPart.DETAILS_PART_TEXT,
            "thumbnailUrl", DetailsPart.DETAILS_PART_TEXT,
            "category", DetailsPart.DETAILS_PART_CATEGORY,
            "tags", DetailsPart.DETAILS_PART_TAGS,
            "channel", DetailsPart.DETAILS_PART_CHANNEL,
            "publishedAt", DetailsPart.DETAILS_PART_PUBLISHED_AT,
            "restricted", DetailsPart.DETAILS_PART_RESTRICTED,
            "private", DetailsPart.DETAILS_PART_PRIVATE));

    private AdminBodies() {}

    /** A field that the body does not have stays as it is. The title and the URLs count as one field. */
    static DetailsEdit details(byte[] body) {
        JsonNode json = RequestBodies.object(body, DETAILS.keySet().toArray(String[]::new));
        Set<DetailsPart> parts = json.propertyNames().stream().map(DETAILS::get).collect(Collectors.toSet());
        Details.Builder details = Details.newBuilder()
                .setTitle(text(json, "title"))
                .setUrl(text(json, "url"))
                .setThumbnailUrl(text(json, "thumbnailUrl"))
                .setCategory(Labels.trim(label(json.path("category"), "category")))
                .addAllTags(tags(json.path("tags")))
                .setChannel(label(json.path("channel"), "channel"))
                .setRestricted(flag(json, "restricted"))
                .setPrivate(flag(json, "private"));
        if (json.hasNonNull("publishedAt")) {
            details.setPublishedAtMillis(publishedAtMillis(json));
        }
        require(
                details.build().getSerializedSize() > 0
                        || !Set.of(DetailsPart.DETAILS_PART_TEXT).containsAll(parts),
                "The body must give title, category or another of a video's details. DELETE erases them");
        return new DetailsEdit(details.build(), parts);
    }

    /** A site's categories and channels are often rows of a table, so a whole number is taken for its digits. */
    private static String label(JsonNode value, String field) {
        require(
                value.isString() || value.isIntegralNumber() || value.isNull() || value.isMissingNode(),
                field + " must be a string");
        return value.isString() || value.isIntegralNumber() ? value.asString() : "";
    }

    private static List<String> tags(JsonNode tags) {
        require(tags.isArray() || tags.isNull() || tags.isMissingNode(), "tags must be an array of strings");
        return Labels.distinct(
                tags.valueStream().map(tag -> label(tag, "Each of tags")).toList());
    }

    private static boolean flag(JsonNode json, String field) {
        require(!json.hasNonNull(field) || json.path(field).isBoolean(), field + " must be true or false");
        return json.path(field).asBoolean(false);
    }

    /** Seconds, read as milliseconds, would date a new video to 1970 and so keep it off the charts of new ones. */
    private static long publishedAtMillis(JsonNode json) {
        long millis = millis(json, "publishedAt");
        require(
                json.path("publishedAt").asString().contains("T") || millis >= LEAST_NUMERIC_PUBLICATION_MILLIS,
                "publishedAt is read as milliseconds, not seconds. Give a time before 1974 in ISO 8601");
        return millis;
    }

    static VoidSpan voidSpan(byte[] body, long nowMillis) {
        JsonNode json = RequestBodies.object(body, "from", "to", "country");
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
                        && batch.restored() == null
                        && batch.commands().stream()
                                .allMatch(command -> command.hasDetails()
                                        || command.hasHidden()
                                        || command.hasBaseline()
                                        || command.hasRollup()),
                "An import holds only imported views, details, hidden flags, baselines and daily totals");
        require(
                holdsOnlyKnownFields(body),
                "The batch has fields that this server does not know. Use the podium command of the server's release");
        return batch;
    }

    private static boolean holdsOnlyKnownFields(byte[] body) {
        try {
            ViewBatch known =
                    DiscardUnknownFieldsParser.wrap(ViewBatch.parser()).parseFrom(body);
            return known.getSerializedSize() == body.length || known.equals(ViewBatch.parseFrom(body));
        } catch (InvalidProtocolBufferException e) {
            return false;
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
