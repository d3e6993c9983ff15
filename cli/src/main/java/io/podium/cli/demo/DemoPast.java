package io.podium.cli.demo;

import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.DayViews;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Made-up daily totals for over a year, with busy weekends, premieres, and now and then a video that takes off. */
final class DemoPast {
    static final int DAYS = 400;

    private static final double VIEWS_OF_THE_FAVOURITE = 1800;
    /** This long before or after its own fortnight, a video has half of those. */
    private static final double NEAR_FORTNIGHTS = 5;

    private static final double WEEKEND = 1.35;
    private static final int DAYS_BETWEEN_BURSTS = 150;
    private static final double BURST_LEFT_AFTER_A_DAY = 0.72;

    /** With fewer views than this, a video's day goes to one country, which keeps the demo quick to start. */
    private static final int VIEWS_EVERYWHERE = 400;

    private DemoPast() {}

    /** A rollup for each video, up to yesterday. */
    static List<Command> commands(long nowMillis) {
        return IntStream.range(0, DemoCatalogue.VIDEOS.size())
                .mapToObj(video -> Commands.on(DemoCatalogue.VIDEOS.get(video))
                        .setRollup(
                                daysOf(video, (int) Duration.ofMillis(nowMillis).toDays()))
                        .build())
                .toList();
    }

    private static DayViews daysOf(int video, int today) {
        SplittableRandom random = new SplittableRandom(video);
        DemoAudience audience = new DemoAudience(random);
        DayViews.Builder days = DayViews.newBuilder();
        double mood = 0;
        double burst = DemoCatalogue.ageInDays(video) < DAYS ? 8 : 0;
        for (int day = today - Math.min(DAYS, DemoCatalogue.ageInDays(video)); day < today; day++) {
            mood = 0.95 * mood + 0.12 * random.nextGaussian();
            burst = burst * BURST_LEFT_AFTER_A_DAY
                    + (random.nextInt(DAYS_BETWEEN_BURSTS) == 0 ? random.nextDouble(2, 9) : 0);
            boolean weekend = LocalDate.ofEpochDay(day).getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
            double views = VIEWS_OF_THE_FAVOURITE
                    * NEAR_FORTNIGHTS
                    / (NEAR_FORTNIGHTS
                            + DemoAudience.fortnightsFromFashion(
                                    video, Duration.ofDays(day).toMillis()))
                    * Math.exp(mood)
                    * (1 + burst)
                    * (weekend ? WEEKEND : 1);
            int countries = DemoAudience.COUNTRIES.size();
            if (views < VIEWS_EVERYWHERE || days.getDaysCount() + countries + today - day > Commands.MAX_CELLS) {
                add(days, day, audience.drawCountry(), views);
                continue;
            }
            for (int country = 0; country < countries; country++) {
                add(days, day, country, views / 3.1 / (country + 1) * random.nextDouble(0.7, 1.3));
            }
        }
        return days.build();
    }

    private static void add(DayViews.Builder days, int day, int country, double views) {
        days.addDays(day)
                .addCountries(DemoAudience.COUNTRIES.get(country).number())
                .addViews(Math.round(views));
    }
}
