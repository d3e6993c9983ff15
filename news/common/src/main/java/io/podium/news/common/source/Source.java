package io.podium.news.common.source;

import io.podium.core.Country;
import io.podium.news.common.text.Ids;
import io.podium.news.common.text.PlainText;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;

/**
 * A feed, a sitemap or a home page, as its operator describes it.
 *
 * @param name empty to take the feed's own
 * @param country {@link Country#WORLD} if it is unknown
 * @param zone for dates that name none
 * @param publisher empty to go by the domain of each article
 */
public record Source(URI url, String name, Topic topic, Country country, ZoneId zone, String publisher) {
    public static final int MAX_NAME_CHARACTERS = 200;

    /** All but the URL may be blank. Throws an {@link IllegalArgumentException} that names the part and its rule. */
    public static Source of(String url, String name, String topic, String country, String zone) {
        return new Source(
                urlOf(url.strip()),
                PlainText.line(name, MAX_NAME_CHARACTERS),
                Topic.named(topic),
                country.isBlank()
                        ? Country.WORLD
                        : Country.parse(country)
                                .orElseThrow(
                                        () -> new IllegalArgumentException("the country must be a code such as VN")),
                zone.isBlank() ? ZoneId.of("UTC") : zoneOf(zone.strip()),
                "");
    }

    public Source publishedBy(String written) {
        return new Source(url, name, topic, country, zone, PlainText.line(written, MAX_NAME_CHARACTERS));
    }

    private static URI urlOf(String written) {
        // Feed readers export the pseudo-scheme feed:, both before another scheme and in place of one.
        URI url = Urls.parse(written.replaceFirst("(?i)^feed:(?=https?:)", "").replaceFirst("(?i)^feed://", "http://"))
                .orElseThrow(() -> new IllegalArgumentException("the url must begin with http:// or https://,"
                        + " name no user, and have at most " + Urls.MAX_CHARACTERS + " characters"));
        // A bare host gains no slash, so an export gives back the addresses that were imported.
        return written.matches("[^/]*//[^/?#]*") ? URI.create(Urls.origin(url)) : url;
    }

    private static ZoneId zoneOf(String zone) {
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(zone::equalsIgnoreCase)
                    .findFirst()
                    .orElse(zone.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("the zone must be one such as Asia/Ho_Chi_Minh or +07:00", e);
        }
    }

    public long id() {
        return Ids.of(url.toString());
    }
}
