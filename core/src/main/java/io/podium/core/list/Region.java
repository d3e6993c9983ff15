package io.podium.core.list;

import io.podium.core.Country;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Countries whose views are summed before they are ranked. */
public record Region(String name, List<Country> countries) {
    private static final Pattern NAME = Pattern.compile("[A-Z][A-Z0-9-]{0,31}");

    /** Throws an {@link IllegalArgumentException} that states the broken rule. */
    public Region {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A region's name must be up to 32 letters, digits or hyphens, and begin with a letter");
        }
        if (countries.isEmpty() || countries.contains(Country.WORLD)) {
            throw new IllegalArgumentException("A region must be ISO 3166-1 alpha-2 codes, such as DE,AT,CH");
        }
        countries = countries.stream().distinct().sorted().toList();
    }

    /** Takes the name in any letter case, and the codes separated by commas or spaces. */
    public static Region parse(String name, String codes) {
        return new Region(
                name.toUpperCase(Locale.ROOT),
                Arrays.stream(codes.strip().split("[,\\s]+"))
                        .map(code -> Country.parse(code).orElse(Country.WORLD))
                        .toList());
    }
}
