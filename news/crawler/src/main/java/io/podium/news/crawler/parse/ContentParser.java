package io.podium.news.crawler.parse;

import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.FetchLimits;
import io.podium.news.common.fetch.Fetched;
import io.podium.news.common.text.Urls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.springframework.http.HttpHeaders;

/**
 * Tells what a body is by looking at it, since servers label feeds with any type at all.
 *
 * <p>Jackson and jsoup take the bytes, and find the encoding themselves.
 *
 * <p>All XML passes through jsoup first. It forgives what strict parsers refuse (a bare ampersand, an HTML entity, a
 * missing end tag), and it has no notion of a DTD, so no entity can reach for a file or multiply.
 */
public final class ContentParser {
    private static final int MAX_DEPTH = 64;
    /** A parsed body takes many times its size, so those in hand are together no larger than one may be. */
    private static final Semaphore PARSED_BYTES = new Semaphore(FetchLimits.OF_THIS_HEAP.bodyBytes(), true);

    private ContentParser() {}

    /** The zone is for dates that name none. */
    public static Content parse(Fetched answer, ZoneId zone) throws FetchException {
        int permits = Math.min(answer.body().size(), FetchLimits.OF_THIS_HEAP.bodyBytes());
        PARSED_BYTES.acquireUninterruptibly(permits);
        try {
            return dispatch(answer, new FeedDates(zone));
        } catch (IOException | UncheckedIOException e) {
            throw new FetchException("The body cannot be read: " + e.getMessage());
        } finally {
            PARSED_BYTES.release(permits);
        }
    }

    private static Content dispatch(Fetched answer, FeedDates dates) throws IOException, FetchException {
        if (JsonFeeds.isJson(answer)) {
            return withLinkedHub(JsonFeeds.read(answer, dates), answer);
        }
        Document xml = Jsoup.parse(
                answer.body().newInput(),
                answer.charset(),
                "",
                Parser.xmlParser().setMaxDepth(MAX_DEPTH));
        // A script's warning may stand before the root.
        for (Element root : xml.children()) {
            switch (XmlFeeds.localName(root)) {
                case "rss", "rdf", "feed" -> {
                    return withLinkedHub(new XmlFeeds(root, answer.url(), dates).read(), answer);
                }
                case "urlset", "sitemapindex" -> {
                    return Sitemaps.read(root, answer.url(), dates);
                }
                default -> {}
            }
        }
        if (xml.selectFirst("html, head, body, title, meta, link") == null) {
            throw new FetchException(
                    answer.body().isEmpty() ? "The body is empty" : "The body is no feed, sitemap or web page");
        }
        return WebPages.read(Jsoup.parse(answer.body().newInput(), answer.charset(), ""), answer.url(), dates);
    }

    /** WebSub lets a feed name its hub in {@code Link} headers instead. */
    private static Content.Feed withLinkedHub(Content.Feed feed, Fetched answer) {
        return new Content.Feed(
                feed.title(),
                feed.items(),
                feed.broken(),
                link(answer, "hub").orElse(feed.hub()),
                link(answer, "self").orElse(feed.self()));
    }

    private static Optional<URI> link(Fetched answer, String relation) {
        return Pattern.compile("(?i)<([^<>]+)>\\s*;\\s*rel=\"?" + relation + "\\b")
                .matcher(String.join(",", answer.headers().getOrEmpty(HttpHeaders.LINK)))
                .results()
                .findFirst()
                .flatMap(found -> Urls.resolve(answer.url(), found.group(1)));
    }
}
