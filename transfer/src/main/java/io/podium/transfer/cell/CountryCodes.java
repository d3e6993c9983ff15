package io.podium.transfer.cell;

import io.podium.core.Country;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a country as analytics tools write it: a code, the code of one of its regions, or its name. */
public final class CountryCodes {
    /** Names in common use that the JDK lacks, or has only in some versions. */
    private static final String OTHER_NAMES = """
            AE UAE
            BN Brunei Darussalam
            BO Bolivia, Plurinational State of
            CD Democratic Republic of the Congo
            CD DR Congo
            CD Congo, Democratic Republic of the
            CD Congo, The Democratic Republic of the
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
            LA Lao People's Democratic Republic
            MD Moldova, Republic of
            MK Macedonia
            MM Myanmar
            MO Macao
            MO Macau
            NL The Netherlands
            PS Palestine
            PS Palestine, State of
            RU Russian Federation
            SY Syrian Arab Republic
            SZ Swaziland
            TR Turkey
            TR Turkiye
            TW Taiwan, Province of China
            TZ Tanzania, United Republic of
            US United States of America
            VE Venezuela, Bolivarian Republic of
            XK Kosovo
            """;

    /** Upper case only, since {@code fr-CA} is a language. */
    private static final Pattern REGION = Pattern.compile("([A-Z]{2})-[A-Z0-9]{1,3}");

    private static final Pattern CODE_AND_NAME =
            Pattern.compile("([A-Z]{2,3})(?: *\\((.+)\\)| *[-:\u2013] +(.+))|(.+?) *\\(([A-Z]{2,3})\\)");
    private static final int MAX_CHARACTERS = 100;

    private static final Map<String, String> BY_NAME = new HashMap<>();

    static {
        for (String code : Locale.getISOCountries()) {
            Locale region = new Locale.Builder().setRegion(code).build();
            BY_NAME.put(Names.key(code), code);
            BY_NAME.put(Names.key(region.getISO3Country()), code);
            BY_NAME.put(key(region.getDisplayCountry(Locale.ENGLISH)), code);
        }
        OTHER_NAMES.lines().forEach(line -> BY_NAME.put(Names.key(line.substring(2)), line.substring(0, 2)));
        List.of("unknown", "unknownregion", "unspecified", "notset", "other", "others")
                .forEach(name -> BY_NAME.put(name, ""));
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
        if (CellText.isMissing(text) || RowLabels.isRemainder(text)) {
            return "";
        }
        String code = text.length() > MAX_CHARACTERS ? null : find(text);
        if (code == null) {
            throw new BadRow("country must be a code such as VN, a country's name, or empty", text);
        }
        return code;
    }

    private static @Nullable String find(String text) {
        Matcher region = REGION.matcher(text);
        if (region.matches()) {
            return BY_NAME.get(key(region.group(1)));
        }
        String code = named(text);
        Matcher both = CODE_AND_NAME.matcher(text);
        if (code != null || !both.matches()) {
            return code;
        }
        // They must agree: in "Atlanta (GA)" the code is a state's, not Gabon's.
        List<@Nullable String> codes = IntStream.rangeClosed(1, both.groupCount())
                .mapToObj(both::group)
                .filter(Objects::nonNull)
                .map(CountryCodes::named)
                .distinct()
                .toList();
        return codes.size() == 1 ? codes.get(0) : null;
    }

    private static @Nullable String named(String name) {
        String code = BY_NAME.get(key(name));
        return code != null ? code : ForeignNames.CODES.get(key(name));
    }

    /** Names in the languages that analytics tools are most used in. They are slow to load, and seldom needed. */
    private static final class ForeignNames {
        static final Map<String, String> CODES = new HashMap<>();

        static {
            Set<String> shared = new HashSet<>();
            for (String language : "ar de es fr id it ja ko nl pl pt ru th tr vi zh".split(" ", -1)) {
                for (String code : Locale.getISOCountries()) {
                    Locale region = new Locale.Builder().setRegion(code).build();
                    String name = key(region.getDisplayCountry(Locale.forLanguageTag(language)));
                    if (!CODES.computeIfAbsent(name, unseen -> code).equals(code)) {
                        shared.add(name);
                    }
                }
            }
            CODES.keySet().removeAll(shared);
        }
    }

    private static String key(String name) {
        return Names.key(name.replace("&", "and").replace("St.", "Saint"));
    }

    private static boolean isAsciiLetterOrDigit(char c) {
        return c <= 'z' && Character.isLetterOrDigit(c);
    }
}
