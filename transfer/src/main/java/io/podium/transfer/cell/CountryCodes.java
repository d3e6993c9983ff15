package io.podium.transfer.cell;

import io.podium.core.Country;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a country as analytics tools write it: a two- or three-letter code, or its English name. */
public final class CountryCodes {
    private static final Map<String, String> BY_NAME = new HashMap<>();

    static {
        for (String code : Locale.getISOCountries()) {
            Locale region = new Locale.Builder().setRegion(code).build();
            BY_NAME.put(Names.key(region.getISO3Country()), code);
            BY_NAME.put(Names.key(region.getDisplayCountry(Locale.ENGLISH).replace("&", "and")), code);
        }
        // Names in common use that the JDK lacks, or has only in some versions.
        BY_NAME.putAll(Map.of(
                "kosovo",
                "XK",
                "turkey",
                "TR",
                "turkiye",
                "TR",
                "czechrepublic",
                "CZ",
                "hongkong",
                "HK",
                "macao",
                "MO",
                "myanmar",
                "MM",
                "unitedstatesofamerica",
                "US",
                "russianfederation",
                "RU",
                "greatbritain",
                "GB"));
        List.of("unknown", "unspecified", "notset", "other", "others").forEach(name -> BY_NAME.put(name, ""));
    }

    private CountryCodes() {}

    /** Two upper-case characters, which need not be a country's ({@code XX}, {@code T1}); or empty for no country. */
    public static String of(String text) {
        if (text.length() == 2
                && isAsciiLetterOrDigit(text.charAt(1))
                && isAsciiLetterOrDigit(text.charAt(0))
                && !Character.isDigit(text.charAt(0))) {
            return Country.parse(text).map(Country::code).orElseGet(() -> text.toUpperCase(Locale.ROOT));
        }
        String code = CellText.isMissing(text) ? "" : BY_NAME.get(Names.key(text.replace("&", "and")));
        if (code == null) {
            throw new BadRow("country must be a code such as VN, an English name, or empty", text);
        }
        return code;
    }

    private static boolean isAsciiLetterOrDigit(char c) {
        return c <= 'z' && Character.isLetterOrDigit(c);
    }
}
