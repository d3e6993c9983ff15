package io.podium.testing;

import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_CATEGORY;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_CHANNEL;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_PRIVATE;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_PUBLISHED_AT;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_RESTRICTED;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_TAGS;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_TEXT;

import io.podium.core.VideoId;
import io.podium.core.catalogue.Labels;
import io.podium.core.list.ListFilter;
import io.podium.core.list.Recency;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The slow, obvious way to say which videos a list may hold. */
final class PlainCatalogue {
    private final Set<VideoId> hidden = new HashSet<>();
    /** For each part of a video's details, the details of the last command that named it. */
    private final Map<VideoId, Map<DetailsPart, Details>> latest = new HashMap<>();

    void apply(VideoId video, Command command) {
        if (command.hasHidden() && command.getHidden()) {
            hidden.add(video);
        } else if (command.hasHidden()) {
            hidden.remove(video);
        } else if (command.hasDetails()) {
            for (DetailsPart part :
                    command.getPartsCount() == 0 ? List.of(DETAILS_PART_TEXT) : command.getPartsList()) {
                latest.computeIfAbsent(video, unused -> new EnumMap<>(DetailsPart.class))
                        .put(part, command.getDetails());
            }
        }
    }

    boolean lists(VideoId video, ListFilter filter, Instant to, boolean knownOnly) {
        Details text = part(video, DETAILS_PART_TEXT);
        String category = part(video, DETAILS_PART_CATEGORY).getCategory();
        List<String> tags = part(video, DETAILS_PART_TAGS).getTagsList();
        String channel = part(video, DETAILS_PART_CHANNEL).getChannel();
        Details published = part(video, DETAILS_PART_PUBLISHED_AT);
        boolean known = !(text.getTitle() + text.getUrl() + text.getThumbnailUrl() + category + channel).isEmpty()
                || !tags.isEmpty()
                || published.hasPublishedAtMillis();
        return !hidden.contains(video)
                && !part(video, DETAILS_PART_PRIVATE).getPrivate()
                && (known || !knownOnly)
                && (filter.category().isEmpty() || filter.category().equals(Labels.fold(category)))
                && (filter.tag().isEmpty() || tags.stream().map(Labels::fold).anyMatch(filter.tag()::equals))
                && (filter.channel().isEmpty() || filter.channel().equals(channel))
                && !(filter.excludeRestricted()
                        && part(video, DETAILS_PART_RESTRICTED).getRestricted())
                && (filter.publishedWithin() == null
                        || (published.hasPublishedAtMillis()
                                && published.getPublishedAtMillis()
                                        >= start(filter.publishedWithin(), to).toEpochMilli()));
    }

    private static Instant start(Recency recency, Instant to) {
        return switch (recency) {
            case DAY -> to.minus(Duration.ofDays(1)).truncatedTo(ChronoUnit.MINUTES);
            case WEEK -> to.minus(Duration.ofDays(7)).truncatedTo(ChronoUnit.HOURS);
            case MONTH -> to.minus(Duration.ofDays(30)).truncatedTo(ChronoUnit.HOURS);
        };
    }

    private Details part(VideoId video, DetailsPart part) {
        return latest.getOrDefault(video, Map.of()).getOrDefault(part, Details.getDefaultInstance());
    }
}
