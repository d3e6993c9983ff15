package io.podium.core.list;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.Country;
import io.podium.core.catalogue.Labels;
import io.podium.core.proto.ListsProto;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a list to the videos that pass every test, and to a region's views. An empty label or a null is no test.
 *
 * @param category {@link Labels#fold folded}, as is {@code tag}
 */
public record ListFilter(
        String category,
        String tag,
        String channel,
        @Nullable Recency publishedWithin,
        boolean excludeRestricted,
        @Nullable Region region) {
    public static final ListFilter NONE = ofCategory("");

    public static ListFilter ofCategory(String folded) {
        return new ListFilter(folded, "", "", null, false, null);
    }

    public boolean isNone() {
        return equals(NONE);
    }

    /** What applies, by the names that the API gives it. */
    public Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("category", category);
        parameters.put("tag", tag);
        parameters.put("channel", channel);
        parameters.put("publishedWithin", publishedWithin == null ? "" : publishedWithin.label());
        parameters.put("exclude", excludeRestricted ? "restricted" : "");
        parameters.put("region", region == null ? "" : region.name());
        parameters.values().removeIf(String::isEmpty);
        return parameters;
    }

    /** The {@link #parameters} as a URL's query. */
    @Override
    public String toString() {
        return parameters().entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    public ListsProto.Filter toProto() {
        ListsProto.Filter.Builder proto = ListsProto.Filter.newBuilder()
                .setCategory(category)
                .setTag(tag)
                .setChannel(channel)
                .setPublishedWithinDays(publishedWithin == null ? 0 : publishedWithin.days())
                .setExcludeRestricted(excludeRestricted);
        if (region != null) {
            proto.setRegion(region.name());
            region.countries().forEach(country -> proto.addRegionCountries(country.number()));
        }
        return proto.build();
    }

    /** Throws an {@link IllegalArgumentException} if the API could not have made the filter. */
    public static ListFilter fromProto(ListsProto.Filter proto) {
        if (Stream.of(proto.getCategoryBytes(), proto.getTagBytes(), proto.getChannelBytes())
                .anyMatch(label -> label.size() > Labels.MAX_BYTES)) {
            throw new IllegalArgumentException("A filter's label is too long");
        }
        List<Country> countries =
                proto.getRegionCountriesList().stream().map(Country::ofNumber).toList();
        return new ListFilter(
                proto.getCategory(),
                proto.getTag(),
                proto.getChannel(),
                proto.getPublishedWithinDays() == 0 ? null : Recency.ofDays(proto.getPublishedWithinDays()),
                proto.getExcludeRestricted(),
                proto.getRegion().isEmpty() ? null : new Region(proto.getRegion(), countries));
    }
}
