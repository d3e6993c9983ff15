package io.podium.transfer.cell;

import io.podium.core.Country;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a country as analytics tools write it: a two- or three-letter code, or its English name. */
public final class CountryCodes {
    /** Names in common use that the JDK lacks, or has only in some versions. */
    private static final String OTHER_NAMES = """
            AE UAE
            BN Brunei Darussalam
            CD Democratic Republic of the Congo
            CD DR Congo
            CG Republic of the Congo
            CI Ivory Coast
            CV Cabo Verde
            CZ Czech Republic
            GB Great Britain
            GB UK
            HK Hong Kong
            IR Iran, Islamic Republic of
            KR Korea, Republic of
            KR Republic of Korea
            MD Moldova, Republic of
            MK Macedonia
            MM Myanmar
            MO Macao
            MO Macau
            NL The Netherlands
            PS Palestine
            RU Russian Federation
            SY Syrian Arab Republic
            SZ Swaziland
            TR Turkey
            TR Turkiye
            TZ Tanzania, United Republic of
            US United States of America
            XK Kosovo
            """;

    private static final Map<String, String> BY_NAME = new HashMap<>();

    static {
        for (String code : Locale.getISOCountries()) {
            Locale region = new Locale.Builder().setRegion(code).build();
            BY_NAME.put(Names.key(code), code);
            BY_NAME.put(Names.key(region.getISO3Country()), code);
            BY_NAME.put(key(region.getDisplayCountry(Locale.ENGLISH)), code);
        }
        OTHER_NAMES.lines().forEach(line -> BY_NAME.put(Names.key(line.substring(2)), line.substring(0, 2)));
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
        String code = CellText.isMissing(text) ? "" : BY_NAME.get(key(text));
        if (code == null) {
            throw new BadRow("country must be a code such as VN, an English name, or empty", text);
        }
        return code;
    }

    private static String key(String name) {
        return Names.key(name.replace("&", "and").replace("St.", "Saint"));
    }

    private static boolean isAsciiLetterOrDigit(char c) {
        return c <= 'z' && Character.isLetterOrDigit(c);
    }
}
