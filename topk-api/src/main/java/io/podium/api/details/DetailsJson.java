package io.podium.api.details;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.podium.core.proto.ViewsProto.Details;

/** The members that details add to a video. Those that are not known are left out. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DetailsJson(String title, String url, String thumbnailUrl) {
    public static final DetailsJson NONE = new DetailsJson("", "", "");

    public static DetailsJson of(Details details) {
        return new DetailsJson(details.getTitle(), details.getUrl(), details.getThumbnailUrl());
    }

    int characters() {
        return title.length() + url.length() + thumbnailUrl.length();
    }
}
