package io.podium.news.common.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.utils.URIUtils;

/** Reads web addresses as publishers write them, and tells which of them name the same article. */
public final class Urls {
    public static final int MAX_CHARACTERS = 2048;

    private static final Pattern AUTHORITY = Pattern.compile("(?i)^((?:https?:)?//)([^/?]*)");
    private static final Pattern ILLEGAL = Pattern.compile("[^\\w\\-.~:/?@!$&'()*+,;=%]+|%(?!\\p{XDigit}{2})");
    private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
    private static final Pattern TRACKING = Pattern.compile(
            "(?i)((utm|pk|mtm|hsa|ns)_[^=]*|at_(medium|campaign|custom\\d|link_\\w+)|wt[_.]z?mc(_id)?|mc_[ce]id|_hs(enc|mi)"
                    + "|(fb|g|d|ms|y|tw|tt)clid|[gw]braid|igshid|_gl?a?|mkt_tok|cmpid|ocid|ncid|smid|xtor|ref_src|zarsrc)(=.*)?"
                    + "|(source|ref|src|from|partner|feed)=(rss|feed|atom)\\b.*|rss=(1|true|yes)");

    private Urls() {}

    /** An absolute http or https address with no user and no fragment; empty if the text is anything else. */
    public static Optional<URI> parse(String written) {
        return resolve(URI.create(""), written);
    }

    public static Optional<URI> resolve(URI base, String written) {
        int fragment = written.indexOf('#');
        String text = (fragment < 0 ? written : written.substring(0, fragment)).strip();
        if (text.isEmpty() || text.length() > MAX_CHARACTERS) {
            return Optional.empty();
        }
        try {
            Matcher authority = AUTHORITY.matcher(text);
            String start = authority.find() ? (authority.group(1) + IDN.toASCII(authority.group(2))) : "";
            String rest = text.substring(start.isEmpty() ? 0 : authority.end()).replaceAll("[\\t\\r\\n]", "");
            URI reference = new URI(start.toLowerCase(Locale.ROOT) + escape(rest));
            return tidy(reference.isAbsolute() ? reference : URIUtils.resolve(base, reference));
        } catch (URISyntaxException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static String escape(String text) {
        String escaped = ILLEGAL.matcher(text)
                .replaceAll(run ->
                        HexFormat.of().withPrefix("%").formatHex(run.group().getBytes(UTF_8)));
        return ESCAPE.matcher(escaped).replaceAll(escape -> escape.group().toUpperCase(Locale.ROOT));
    }

    private static Optional<URI> tidy(URI url) throws URISyntaxException {
        boolean secure = "https".equals(url.getScheme());
        if (!(secure || "http".equals(url.getScheme()))
                || url.getHost() == null
                || url.getRawUserInfo() != null
                || url.getPort() > 65_535) {
            return Optional.empty();
        }
        String port = url.getPort() < 0 || url.getPort() == (secure ? 443 : 80) ? "" : ":" + url.getPort();
        // Normalising also joins doubled slashes, which some servers tell apart.
        String path = (url.getRawPath().contains("/.") ? url.normalize() : url).getRawPath();
        String text = url.getScheme() + "://" + url.getHost() + port + (path.isEmpty() ? "/" : path)
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        return text.length() > MAX_CHARACTERS ? Optional.empty() : Optional.of(new URI(text));
    }

    /** The fragment with its {@code #}, if it names a place on the page; empty if there is none, or it only tracks readers. */
    public static String anchorOf(String written) {
        String fragment = written.contains("#")
                ? written.substring(written.indexOf('#') + 1).strip()
                : "";
        return fragment.isEmpty() || TRACKING.matcher(fragment).matches() ? "" : "#" + escape(fragment);
    }

    /** An anchor that would make the address too long is left off. */
    public static String withAnchor(URI url, String anchor) {
        String whole = url + anchor;
        return whole.length() > MAX_CHARACTERS ? url.toString() : whole;
    }

    /** Without the parameters that only say where a reader came from. */
    public static URI canonical(URI url) {
        return URI.create(withQuery(url, ownParameters(url)));
    }

    /** The same for the http and https forms of a canonical address, and for any order of its parameters. */
    public static long articleId(URI url) {
        return Ids.of(withQuery(url, ownParameters(url).sorted())
                .substring(url.getScheme().length()));
    }

    private static Stream<String> ownParameters(URI url) {
        return Arrays.stream(requireNonNullElse(url.getRawQuery(), "").split("&"))
                .filter(parameter ->
                        !parameter.isEmpty() && !TRACKING.matcher(parameter).matches());
    }

    private static String withQuery(URI url, Stream<String> parameters) {
        String query = parameters.collect(joining("&"));
        return origin(url) + url.getRawPath() + (query.isEmpty() ? "" : "?" + query);
    }

    public static String origin(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority();
    }
}
