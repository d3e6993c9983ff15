package io.podium.news.crawler.poll;

import static java.util.Objects.requireNonNullElse;

import io.podium.news.common.db.SourceTable.SourceLease;
import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.Fetched;
import io.podium.news.common.fetch.Fetcher;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.crawler.discover.Discovery;
import io.podium.news.crawler.discover.Discovery.CrawlTarget;
import io.podium.news.crawler.fetch.ConditionalFetcher;
import io.podium.news.crawler.fetch.ConditionalFetcher.FetchedContent;
import io.podium.news.crawler.fetch.PoliteFetcher;
import io.podium.news.crawler.parse.Content;
import io.podium.news.crawler.parse.ContentParser;
import io.podium.news.crawler.parse.FeedItem;
import io.podium.news.crawler.record.SeenItems;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Takes one source through the steps of one poll. It stores nothing: {@link Poller} does that with the result. */
final class SourceCrawl {
    private static final int MAX_DEPTH = 3;

    /**
     * What a poll found.
     *
     * @param state to keep once the fresh items have been logged
     * @param name the feed's own, or empty
     * @param remark what was left out, or empty
     * @param incomplete some pages were left for the next poll
     */
    record CrawlResult(
            List<FeedItem> fresh,
            NewsProto.CrawlState state,
            String name,
            String remark,
            boolean changed,
            boolean incomplete) {}

    private final SourceLease lease;
    private final PoliteFetcher fetcher;
    private final ConditionalFetcher documents;
    private final SeenItems items;
    private final NewsProto.CrawlState.Builder state;
    private String name = "";
    private String remark = "";
    private boolean changed;
    private boolean incomplete;

    SourceCrawl(SourceLease lease, PoliteFetcher fetcher, long nowMillis) {
        this.lease = lease;
        this.fetcher = fetcher;
        this.documents = new ConditionalFetcher(fetcher, lease.state(), nowMillis);
        this.items = new SeenItems(lease.state());
        this.state =
                lease.state().toBuilder().clearValidators().setUnconditionalAtMillis(documents.unconditionalAtMillis());
    }

    CrawlResult run() throws FetchException {
        crawl(Discovery.start(lease.url(), lease.state()), 0);
        items.saveTo(state);
        return new CrawlResult(items.fresh(), state.build(), name, remark, changed, incomplete);
    }

    /** The state to keep if {@link #run} failed. A home page is asked for its feed again if that has gone. */
    NewsProto.CrawlState stateAfter(FetchException failure) {
        NewsProto.CrawlState.Builder kept = lease.state().toBuilder().setRobotsApply(state.getRobotsApply());
        boolean passing = failure instanceof FetchException.ErrorStatus status && status.mayPass();
        return (passing ? kept : kept.clearFeedUrl()).build();
    }

    private void crawl(CrawlTarget target, int depth) throws FetchException {
        FetchedContent fetched = documents.fetch(target.url(), target.robotsApply(), this::parse);
        Content content = fetched.content();
        if (content instanceof Content.Feed feed) {
            record(feed, fetched.url());
        } else if (content != null) {
            state.setRobotsApply(true);
            fetcher.requireAllowed(fetched.url());
            if (content instanceof Content.Sitemap sitemap) {
                record(sitemap);
            } else {
                // Its validators are not kept: it can stay the same while what it names changes.
                discover(content, fetched.url(), depth);
                return;
            }
        }
        changed |= content != null;
        if (!incomplete) {
            state.addValidators(fetched.validators());
        }
    }

    private Content parse(Fetched answer) throws FetchException {
        return ContentParser.parse(answer, lease.zone());
    }

    private void discover(Content content, URI url, int depth) throws FetchException {
        if (content instanceof Content.WebPage page) {
            if (depth > 0 || !lease.state().getFeedUrl().isEmpty()) {
                throw new FetchException(url + " is a web page, not a feed");
            }
            CrawlTarget found = Discovery.behind(page, url, fetcher);
            crawl(found, depth + 1);
            state.setFeedUrl(found.url().toString()).setRobotsApply(found.robotsApply());
        } else if (content instanceof Content.SitemapIndex index && depth < MAX_DEPTH) {
            crawlEach(Discovery.in(index), depth + 1);
        } else {
            throw new FetchException(url + " nests its sitemaps too deeply");
        }
    }

    /** One sitemap that fails does not lose the others. */
    private void crawlEach(List<CrawlTarget> sitemaps, int depth) throws FetchException {
        List<FetchException> failures = new ArrayList<>();
        for (CrawlTarget sitemap : sitemaps) {
            try {
                crawl(sitemap, depth);
            } catch (FetchException e) {
                failures.add(e);
                remark = sitemap.url() + ": " + e.getMessage();
            }
        }
        if (!failures.isEmpty() && failures.size() == sitemaps.size()) {
            throw failures.get(0);
        }
    }

    private void record(Content.Feed feed, URI url) throws FetchException {
        if (feed.items().isEmpty() && feed.broken() > 0) {
            throw new FetchException("None of the " + feed.broken() + " items has both a link and a text");
        }
        name = feed.title();
        remark = feed.broken() == 0 ? remark : "Items left out for want of a link or a text: " + feed.broken();
        state.setHub(Objects.toString(feed.hub(), ""))
                .setSelfUrl(requireNonNullElse(feed.self(), url).toString());
        feed.items().stream().filter(items::isFirstMention).forEach(items::add);
    }

    private void record(Content.Sitemap sitemap) {
        for (FeedItem item :
                sitemap.items().stream().filter(items::isFirstMention).toList()) {
            if (!item.title().isEmpty() || items.isKnown(item)) {
                items.add(item);
            } else if (!incomplete) {
                recordPage(item);
            }
        }
    }

    /** Where a sitemap gives only a link, the title has to come from the page. */
    private void recordPage(FeedItem link) {
        try {
            items.addPage(link, fetcher.fetch(Fetcher.Request.get(link.link(), Map.of()), true, this::parse));
        } catch (PoliteFetcher.PostponedException | FetchException.NoRoom e) {
            incomplete = true;
        } catch (FetchException e) {
            remark = link.link() + ": " + e.getMessage();
            boolean isFinal = e instanceof PoliteFetcher.DisallowedException
                    || (e instanceof FetchException.ErrorStatus status && !status.mayPass());
            items.addFailedPage(link, !isFinal);
        }
    }
}
