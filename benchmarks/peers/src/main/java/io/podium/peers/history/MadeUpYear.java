package io.podium.peers.history;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.time.ChartPeriod;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A year of daily totals, each computed from a video's rank by popularity alone. Popular videos have more days and countries. */
record MadeUpYear(int videos, LocalDate first) {
    static final int DAYS = 365;
    static final int CHANNEL_VIDEOS = 1000;

    /** It gives 2 million videos just over 50 million days. */
    private static final double DAYS_OF_RANK_ONE = 18_600;

    private static final int ONE_IN_MANY_COUNTRIES = 100;
    private static final int MANY_COUNTRIES = 5;

    VideoId id(int rank) {
        return VideoId.of(Long.toString(new SplittableRandom(rank).nextLong() >>> 8 | 1L << 55, Character.MAX_RADIX));
    }

    int channels() {
        return Math.max(1, videos / CHANNEL_VIDEOS);
    }

    int dayCount(int rank) {
        return (int) Math.min(DAYS, DAYS_OF_RANK_ONE / Math.sqrt(rank + 1.0));
    }

    DayViews days(int rank) {
        SplittableRandom dice = new SplittableRandom(~rank);
        DayViews.Builder days = DayViews.newBuilder();
        int count = dayCount(rank);
        int offset = dice.nextInt(DAYS);
        for (int i = 0; i < count; i++) {
            int firstCountry = dice.nextInt(40);
            for (int country = 0; country < (rank < videos / ONE_IN_MANY_COUNTRIES ? MANY_COUNTRIES : 1); country++) {
                days.addDays((int) first.toEpochDay() + (offset + i * DAYS / count) % DAYS)
                        .addCountries(
                                Country.all().get(1 + firstCountry + country).number())
                        .addViews(1 + dice.nextLong(2 + videos / (rank + 1L)));
            }
        }
        return days.build();
    }

    List<Ranking.Entry> recount(ChartPeriod period) {
        int firstDay = period.firstDay();
        int endDay = period.endDay();
        return IntStream.range(0, videos)
                .mapToObj(rank -> {
                    DayViews days = days(rank);
                    return new Ranking.Entry(
                            id(rank),
                            IntStream.range(0, days.getDaysCount())
                                    .filter(i -> days.getDays(i) >= firstDay && days.getDays(i) < endDay)
                                    .mapToLong(days::getViews)
                                    .sum());
                })
                .filter(entry -> entry.views() > 0)
                .sorted(Ranking.BEST_FIRST)
                .limit(TopKList.MAX_K)
                .toList();
    }
}
