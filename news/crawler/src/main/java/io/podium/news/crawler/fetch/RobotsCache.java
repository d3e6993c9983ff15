package io.podium.news.crawler.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.FetchLimits;
import io.podium.news.common.fetch.Fetcher;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.http.HttpStatus;

/** Each site's {@code robots.txt}, kept for a few hours. As RFC 9309 says, a 4xx allows everything and a 5xx nothing. */
public final class RobotsCache {
    private static final int MAX_BYTES = 1 << 20;
    private static final int CACHED_BYTES = FetchLimits.OF_THIS_HEAP.sharedBytes() / 6;
    private static final int ENTRY_BYTES = 500;

    private record Parsed(BaseRobotRules rules, int bytes) {}

    private final Cache<String, Parsed> bySite = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofHours(6))
            .maximumWeight(CACHED_BYTES)
            .weigher((String site, Parsed parsed) -> ENTRY_BYTES + parsed.bytes())
            .build();

    BaseRobotRules of(URI url, PoliteFetcher polite) throws FetchException {
        String site = Urls.origin(url);
        Parsed parsed = bySite.getIfPresent(site);
        if (parsed == null) {
            parsed = fetch(URI.create(site + "/robots.txt"), polite);
            bySite.put(site, parsed);
        }
        return parsed.rules();
    }

    private static Parsed fetch(URI url, PoliteFetcher polite) throws FetchException {
        SimpleRobotRulesParser parser = new SimpleRobotRulesParser();
        // A long Crawl-delay would otherwise be read as a ban. The domain's bucket sets the pace.
        parser.setMaxCrawlDelay(Long.MAX_VALUE);
        try {
            return polite.fetch(
                    new Fetcher.Request(url, Map.of(), "", MAX_BYTES),
                    false,
                    answer -> new Parsed(
                            parser.parseContent(
                                    url.toString(),
                                    answer.body().toByteArray(),
                                    "text/plain",
                                    List.of(Fetcher.PRODUCT.toLowerCase(Locale.ROOT))),
                            answer.body().size()));
        } catch (FetchException.ErrorStatus refusal) {
            if (refusal.mayPass()) {
                throw new FetchException("robots.txt cannot be read: " + refusal.getMessage());
            }
            return new Parsed(parser.failedFetch(HttpStatus.NOT_FOUND.value()), 0);
        }
    }
}
