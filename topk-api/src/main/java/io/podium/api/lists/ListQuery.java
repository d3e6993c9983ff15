package io.podium.api.lists;

import io.podium.core.catalogue.Labels;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.Recency;
import io.podium.core.list.Region;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Reads which list a request asks for. It throws a 400 {@link Problem} that names the parameter and its rule. */
public final class ListQuery {
    private static final Set<String> NAMES = Set.of(
            "window", "country", "k", "details", "category", "tag", "channel", "publishedWithin", "exclude", "region");

    /** A reader who sends one of these believes that it shapes the chart. */
    private static final Map<String, String> NOT_OFFERED = Map.of(
            "from", "A list's span is chosen with window.",
            "to", "A list's span is chosen with window.",
            "sort", "A list is always in the order of views.");

    /** What makes a plural or a column's name of a parameter's. */
    private static final Pattern ENDING = Pattern.compile("(?:id|code|name)?s?$");

    private static final Pattern PUNCTUATION = Pattern.compile("[^a-z]");

    /** A shorter name is one slip away from too many other words. */
    private static final int LEAST_LETTERS_FOR_SLIPS = 6;

    private final SortedMap<String, Region> regions;

    /** @param regions by their names in capitals */
    public ListQuery(SortedMap<String, Region> regions) {
        this.regions = regions;
    }

    /** For a route whose span is not a window, which the reason explains. The key's window means nothing. */
    public ListKey readWithoutWindow(Parameters parameters, String reason) {
        for (String name : List.of("window", "from", "to")) {
            if (parameters.byName().containsKey(name)) {
                throw Problem.badRequest("There is no parameter " + name + " here. " + reason);
            }
        }
        return read(parameters);
    }

    ListKey read(Parameters parameters) {
        for (String name : parameters.byName().keySet()) {
            if (!NAMES.contains(name)) {
                refuseIfMisleading(name);
            }
        }
        try {
            ListFilter filter = new ListFilter(
                    Labels.check("category", parameters.single("category", "")),
                    Labels.check("tag", parameters.single("tag", "")),
                    Labels.checkId("channel", parameters.single("channel", "")),
                    recency(parameters.single("publishedWithin", "")),
                    excludesRestricted(parameters.single("exclude", "")),
                    region(parameters.single("region", "")));
            if (filter.region() != null && !parameters.country().isWorld()) {
                throw Problem.badRequest("Give region or country, not both.");
            }
            return new ListKey(parameters.window(), parameters.country(), filter);
        } catch (IllegalArgumentException broken) {
            throw Problem.badRequest(broken.getMessage() + ".");
        }
    }

    Collection<Region> regions() {
        return regions.values();
    }

    private static @Nullable Recency recency(String text) {
        return text.isBlank()
                ? null
                : Recency.parse(text).orElseThrow(() -> Problem.badRequest("publishedWithin must be 1d, 7d or 30d."));
    }

    private static boolean excludesRestricted(String text) {
        if (!text.isBlank() && !text.strip().equalsIgnoreCase("restricted")) {
            throw Problem.badRequest("exclude must be restricted, or empty.");
        }
        return !text.isBlank();
    }

    private @Nullable Region region(String name) {
        Region region = regions.get(name.strip().toUpperCase(Locale.ROOT));
        if (region == null && !name.isBlank()) {
            throw Problem.badRequest("region must be one of " + String.join(", ", regions.keySet()) + ".");
        }
        return region;
    }

    /** The CDN's rule in {@code deploy/nginx/list-key.conf} must let every such name through. */
    private static void refuseIfMisleading(String name) {
        String letters = PUNCTUATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
        if (letters.length() < 2 ? !name.equals("K") : !name.regionMatches(true, 0, letters, 0, 2)) {
            return;
        }
        if (NOT_OFFERED.containsKey(letters)) {
            throw Problem.badRequest("There is no parameter " + letters + ". " + NOT_OFFERED.get(letters));
        }
        String singular = letters.endsWith("ies")
                ? letters.substring(0, letters.length() - "ies".length()) + "y"
                : ENDING.matcher(letters).replaceFirst("");
        for (String real : NAMES) {
            String wanted = real.toLowerCase(Locale.ROOT);
            if (letters.equals(wanted)
                    || (wanted.length() > 1 && singular.equals(wanted))
                    || isOneSlipFrom(letters, wanted)) {
                throw Problem.badRequest(
                        "There is no parameter " + StringUtils.truncate(name) + ". Did you mean " + real + "?");
            }
        }
    }

    /** Whether, after the first two letters, one is wrong, missing or extra, or two are swapped. */
    private static boolean isOneSlipFrom(String typed, String real) {
        int at = Arrays.mismatch(typed.toCharArray(), real.toCharArray());
        if (real.length() < LEAST_LETTERS_FOR_SLIPS || at < 2) {
            return false;
        }
        String rest = typed.substring(at);
        String due = real.substring(at);
        return after(rest, 1).equals(after(due, 1))
                || after(rest, 1).equals(due)
                || rest.equals(after(due, 1))
                || (due.length() > 1 && rest.equals(due.substring(1, 2) + due.charAt(0) + after(due, 2)));
    }

    private static String after(String text, int letters) {
        return text.substring(Math.min(letters, text.length()));
    }
}
