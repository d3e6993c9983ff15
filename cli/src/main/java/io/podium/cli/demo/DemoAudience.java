package io.podium.cli.demo;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Made-up viewers. Videos and countries follow Zipf's law, with three twists that make the charts worth looking at: each
 * country has favourites of its own, the favourites change each fortnight, and a few videos at a time have a craze.
 */
final class DemoAudience {
    private static final long FASHION_MILLIS = Duration.ofDays(14).toMillis();
    private static final double LOCAL_SHARE = 0.4;

    static final List<Country> COUNTRIES = Stream.of(
                    "US", "IN", "VN", "BR", "GB", "JP", "DE", "ID", "MX", "FR", "KR", "NG")
            .map(code -> Country.parse(code).orElseThrow())
            .toList();
    private static final List<VideoId> VIDEOS = DemoCatalogue.VIDEOS;
    private static final double[] VIDEO_WEIGHTS = cumulativeZipf(VIDEOS.size());
    private static final double[] COUNTRY_WEIGHTS = cumulativeZipf(COUNTRIES.size());

    /** For each period, this share of all views goes to one video among the first {@code reach} favourites. */
    private record Craze(Duration period, double share, int reach) {
        int rankAt(long millis) {
            return new SplittableRandom(millis / period.toMillis()).nextInt(reach);
        }
    }

    // The first brings an unknown video to the top. The others keep the leaders trading places.
    private static final List<Craze> CRAZES = List.of(
            new Craze(Duration.ofSeconds(45), 0.2, VIDEOS.size()),
            new Craze(Duration.ofSeconds(17), 0.1, 30),
            new Craze(Duration.ofSeconds(11), 0.08, 16),
            new Craze(Duration.ofSeconds(7), 0.07, 12));

    private final SplittableRandom random;

    DemoAudience(SplittableRandom random) {
        this.random = random;
    }

    /** This many views, spread at random over the span. */
    List<View> watch(int views, long fromMillis, long toMillis) {
        return random.longs(views, fromMillis, toMillis).mapToObj(this::viewAt).toList();
    }

    private View viewAt(long millis) {
        int country = draw(COUNTRY_WEIGHTS);
        long video = rankAt(millis, country) - millis / FASHION_MILLIS;
        return new View(
                VIDEOS.get(Math.floorMod(video, VIDEOS.size())), random.nextLong(), COUNTRIES.get(country), millis);
    }

    private int rankAt(long millis, int country) {
        double chance = random.nextDouble();
        for (Craze craze : CRAZES) {
            chance -= craze.share();
            if (chance < 0) {
                return craze.rankAt(millis);
            }
        }
        int localTaste = random.nextDouble() < LOCAL_SHARE ? 37 * (country + 1) : 0;
        return draw(VIDEO_WEIGHTS) + localTaste;
    }

    /** How many fortnights this time is from the one in which the video is the favourite. */
    static double fortnightsFromFashion(int video, long millis) {
        return Math.abs(Math.IEEEremainder(video - 0.5 + (double) millis / FASHION_MILLIS, VIDEOS.size()));
    }

    /** The index of a country, the larger ones more often. */
    int drawCountry() {
        return draw(COUNTRY_WEIGHTS);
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
}
