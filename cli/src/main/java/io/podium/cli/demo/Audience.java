package io.podium.cli.demo;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Made-up viewers. Videos and countries follow Zipf's law, with three twists that make the charts worth looking at: each
 * country has favourites of its own, the favourites change from day to day, and one video at a time goes viral.
 */
final class Audience {
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    private static final long CRAZE_MILLIS = Duration.ofSeconds(45).toMillis();
    private static final double CRAZE_SHARE = 0.3;
    private static final double LOCAL_SHARE = 0.4;

    private static final List<Country> COUNTRIES = Stream.of(
                    "US", "IN", "VN", "BR", "GB", "JP", "DE", "ID", "MX", "FR", "KR", "NG")
            .map(code -> Country.parse(code).orElseThrow())
            .toList();
    private static final List<VideoId> VIDEOS = videos(
            "tiny giant midnight slow-motion homemade underwater backyard vintage frozen speedy"
                    + " singing rooftop paper solar wooden neon rainy desert arctic unplugged",
            "otters noodles robots volcano chess drums kittens trains pottery surfing origami bakery comets"
                    + " bicycles jazz gardens dominoes penguins tango bridges kites coffee foxes magic marbles");
    private static final double[] VIDEO_WEIGHTS = cumulativeZipf(VIDEOS.size());
    private static final double[] COUNTRY_WEIGHTS = cumulativeZipf(COUNTRIES.size());

    private final SplittableRandom random;

    Audience(SplittableRandom random) {
        this.random = random;
    }

    /** This many views, spread at random over the span. */
    List<View> watch(int views, long fromMillis, long toMillis) {
        return random.longs(views, fromMillis, toMillis).mapToObj(this::viewAt).toList();
    }

    /** Gives {@code tiny-otters} the title "Tiny otters". */
    static List<Command> titles() {
        return VIDEOS.stream()
                .map(video -> {
                    StringBuilder title = new StringBuilder(video.toString());
                    title.setCharAt(title.lastIndexOf("-"), ' ');
                    title.setCharAt(0, Character.toUpperCase(title.charAt(0)));
                    return Commands.on(video)
                            .setDetails(Details.newBuilder().setTitle(title.toString()))
                            .build();
                })
                .toList();
    }

    private View viewAt(long millis) {
        int country = draw(COUNTRY_WEIGHTS);
        long video;
        if (random.nextDouble() < CRAZE_SHARE) {
            video = new SplittableRandom(millis / CRAZE_MILLIS).nextInt(VIDEOS.size());
        } else {
            int localTaste = random.nextDouble() < LOCAL_SHARE ? 37 * (country + 1) : 0;
            video = draw(VIDEO_WEIGHTS) + localTaste - millis / DAY_MILLIS;
        }
        return new View(
                VIDEOS.get(Math.floorMod(video, VIDEOS.size())), random.nextLong(), COUNTRIES.get(country), millis);
    }

    private int draw(double[] cumulative) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
        return found >= 0 ? found : -found - 1;
    }

    private static double[] cumulativeZipf(int ranks) {
        double[] cumulative = new double[ranks];
        Arrays.setAll(cumulative, i -> 1.0 / (i + 1));
        Arrays.parallelPrefix(cumulative, Double::sum);
        return cumulative;
    }

    private static List<VideoId> videos(String adjectives, String nouns) {
        List<VideoId> videos = new ArrayList<>();
        for (String adjective : adjectives.split(" ", -1)) {
            for (String noun : nouns.split(" ", -1)) {
                videos.add(VideoId.of(adjective + "-" + noun));
            }
        }
        Collections.shuffle(videos, new Random(1));
        return List.copyOf(videos);
    }
}
