package io.podium.cli.demo;

import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Made-up videos, each of a style and a subject, such as {@code tiny-otters}. Its details follow from its id. */
final class DemoCatalogue {
    private static final String STYLES =
            "tiny giant midnight slow-motion homemade underwater backyard vintage frozen speedy"
                    + " singing rooftop paper solar wooden neon rainy desert arctic unplugged";

    private static final Map<String, String> SUBJECTS_BY_CATEGORY = new TreeMap<>(Map.of(
            "Animals", "otters kittens penguins foxes",
            "Crafts", "pottery origami gardens kites",
            "Food", "noodles bakery coffee",
            "Games", "chess dominoes magic marbles",
            "Music", "drums jazz tango",
            "Science", "robots volcano comets",
            "Travel", "trains surfing bicycles bridges"));

    private static final List<String> TITLE_FORMS = List.of(
            "%s, explained in three minutes",
            "The secret life of %s",
            "%s (official video)",
            "A beginner's guide to %s",
            "One hour of %s",
            "Why everyone loves %s",
            "%s: behind the scenes",
            "We tried %s for a week",
            "%s in 4K",
            "The year's best %s",
            "%s, live and uncut");

    /** A prime, so that new and old videos are mixed all the way down the charts. */
    private static final int MAX_AGE_DAYS = 97;

    private static final int ONE_RESTRICTED_IN = 23;

    /** @param style also the name of its channel */
    private record DemoVideo(String style, String subject, String category) {
        VideoId id() {
            return VideoId.of(style + "-" + subject);
        }
    }

    private static final List<DemoVideo> ALL = shuffled();

    static final List<VideoId> VIDEOS = ALL.stream().map(DemoVideo::id).toList();

    private DemoCatalogue() {}

    private static List<DemoVideo> shuffled() {
        List<DemoVideo> videos = new ArrayList<>();
        SUBJECTS_BY_CATEGORY.forEach((category, subjects) -> {
            for (String subject : subjects.split(" ", -1)) {
                for (String style : STYLES.split(" ", -1)) {
                    videos.add(new DemoVideo(style, subject, category));
                }
            }
        });
        Collections.shuffle(videos, new Random(1));
        return List.copyOf(videos);
    }

    /** Gives each video a title such as "The secret life of tiny otters", and all that a list can be filtered by. */
    static List<Command> commands(long nowMillis) {
        Set<DetailsPart> parts = EnumSet.of(DetailsPart.DETAILS_PART_RESTRICTED);
        parts.addAll(DetailsEdit.DESCRIPTION);
        return IntStream.range(0, ALL.size())
                .mapToObj(number -> new DetailsEdit(details(number, nowMillis), parts)
                        .into(Commands.on(VIDEOS.get(number)))
                        .build())
                .toList();
    }

    /** Two in three are older than the demo's history. */
    static int ageInDays(int number) {
        return number * 31 % MAX_AGE_DAYS + (number % 3 == 0 ? 0 : DemoPast.DAYS);
    }

    private static Details details(int number, long nowMillis) {
        DemoVideo video = ALL.get(number);
        String title =
                TITLE_FORMS.get(number % TITLE_FORMS.size()).replace("%s", video.style() + " " + video.subject());
        return Details.newBuilder()
                .setTitle(Character.toUpperCase(title.charAt(0)) + title.substring(1))
                .setCategory(video.category())
                .addTags(video.subject())
                .addTags(video.style())
                .setChannel(video.style() + "-films")
                .setPublishedAtMillis(
                        nowMillis - Duration.ofDays(ageInDays(number)).toMillis())
                .setRestricted(number % ONE_RESTRICTED_IN == ONE_RESTRICTED_IN / 4)
                .build();
    }
}
