package io.podium.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An ISO 3166-1 alpha-2 country, Kosovo ({@code XK}), or the {@link #WORLD}. There is one instance of each.
 *
 * <p>A view whose country is unknown has the country {@code WORLD}: it counts for the world's lists only.
 */
public final class Country implements Comparable<Country> {
    /** One more than the greatest {@link #number}. */
    public static final int NUMBERS = 1 + 26 * 26;

    public static final Country WORLD = new Country(0, "");

    private static final @Nullable Country[] BY_NUMBER = new Country[NUMBERS];
    private static final List<Country> ALL;

    static {
        List<String> codes = new ArrayList<>(Arrays.asList(Locale.getISOCountries()));
        codes.add("XK");
        BY_NUMBER[0] = WORLD;
        for (String code : codes) {
            int number = numberOf(code.charAt(0), code.charAt(1));
            BY_NUMBER[number] = new Country(number, code);
        }
        ALL = Arrays.stream(BY_NUMBER).filter(Objects::nonNull).toList();
    }

    private final int number;
    private final String code;

    private Country(int number, String code) {
        this.number = number;
        this.code = code;
    }

    /** The country with this code in any letter case, taking {@code UK} as {@code GB}; empty for anything else. */
    public static Optional<Country> parse(String text) {
        String code = text.strip();
        if (code.length() != 2 || !isAsciiLetter(code.charAt(0)) || !isAsciiLetter(code.charAt(1))) {
            return Optional.empty();
        }
        int number = numberOf(Character.toUpperCase(code.charAt(0)), Character.toUpperCase(code.charAt(1)));
        return Optional.ofNullable(BY_NUMBER[number == numberOf('U', 'K') ? numberOf('G', 'B') : number]);
    }

    /** The country with this {@link #number}, or the world if there is none. */
    public static Country ofNumber(int number) {
        Country country = number >= 0 && number < NUMBERS ? BY_NUMBER[number] : null;
        return country == null ? WORLD : country;
    }

    /** The world, then every country by its code. */
    public static List<Country> all() {
        return ALL;
    }

    /** The stored form. It is computed from the letters, so a new country renumbers no other. */
    public int number() {
        return number;
    }

    /** The upper-case code; empty for the world. */
    public String code() {
        return code;
    }

    public boolean isWorld() {
        return number == 0;
    }

    private static boolean isAsciiLetter(char c) {
        return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    }

    private static int numberOf(char first, char second) {
        return 1 + 26 * (first - 'A') + (second - 'A');
    }

    @Override
    public int compareTo(Country other) {
        return Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
        return isWorld() ? "world" : code;
    }
}
