package io.podium.api.details;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members that details add to a video. Those that are not known are left out, as are flags that are false. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DetailsJson(
        String title,
        String url,
        String thumbnailUrl,
        String category,
        List<String> tags,
        String channel,
        @Nullable Instant publishedAt,
        @Nullable Boolean restricted,
        @JsonProperty("private") @Nullable Boolean isPrivate) {
    public static final DetailsJson NONE = of(Details.getDefaultInstance());

    /** A string takes this many bytes, at two to a character, before it holds any. */
    private static final int TAG_OVERHEAD_CHARACTERS = 24;

    public static DetailsJson of(Details details) {
        return new DetailsJson(
                details.getTitle(),
                details.getUrl(),
                details.getThumbnailUrl(),
                details.getCategory(),
                List.copyOf(details.getTagsList()),
                details.getChannel(),
                details.hasPublishedAtMillis() ? Instant.ofEpochMilli(details.getPublishedAtMillis()) : null,
                details.getRestricted() ? true : null,
                details.getPrivate() ? true : null);
    }

    int characters() {
        return title.length()
                + url.length()
                + thumbnailUrl.length()
                + category.length()
                + channel.length()
                + tags.stream()
                        .mapToInt(tag -> TAG_OVERHEAD_CHARACTERS + tag.length())
                        .sum();
    }
}
