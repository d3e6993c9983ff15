package io.podium.peers.filters;

import io.podium.core.Country;
import io.podium.core.Window;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes up the queries of a video site's pages, and none twice. */
final class FilterQueries {
    private static final int COUNTRIES = 20;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Set<String> used = new HashSet<>();
    private final MadeUpCatalogue catalogue;
    private final List<Country> countries;

    /** Takes the countries that have viewers, the largest first. */
    FilterQueries(MadeUpCatalogue catalogue, List<Country> countries) {
        this.catalogue = catalogue;
        this.countries = countries.subList(0, Math.min(COUNTRIES, countries.size()));
    }

    String channel() {
        return unused(() -> "channel=channel-" + random.nextInt(catalogue.channels()));
    }

    /** Two in five are a tag's and two a category's in a country. The rest have a region, an age or no restricted videos. */
    String other() {
        return unused(() -> switch (random.nextInt(20)) {
            case 0, 1, 2, 3, 4, 5, 6, 7 -> "tag=tag-" + (int) Math.pow(MadeUpCatalogue.TAGS, random.nextDouble());
            case 8, 9, 10, 11, 12, 13, 14, 15 -> category() + "&" + country();
            case 16 -> category() + "&region=" + pick(List.of("EU", "ASEAN"));
            case 17 -> category() + "&publishedWithin=" + pick(List.of("1d", "7d", "30d"));
            case 18 -> "publishedWithin=7d&" + country();
            default ->
                pick(List.of("region=EU", "region=ASEAN", "exclude=restricted", "exclude=restricted&" + country()));
        });
    }

    private String category() {
        return "category=category-" + random.nextInt(MadeUpCatalogue.CATEGORIES);
    }

    private String country() {
        return "country=" + pick(countries).code();
    }

    private String unused(Supplier<String> filters) {
        return Stream.generate(() -> "/v1/top?window=" + pick(Window.EVERY).label() + "&" + filters.get())
                .filter(used::add)
                .findFirst()
                .orElseThrow();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
