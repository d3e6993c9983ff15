package io.podium.news.crawler.poll;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.db.SourceTable.SourceLease;
import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.Fetcher;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.text.Ids;
import io.podium.news.crawler.fetch.PoliteFetcher;
import io.podium.news.crawler.fetch.RobotsCache;
import io.podium.news.crawler.poll.SourceCrawl.CrawlResult;
import io.podium.news.crawler.record.ArticleLog;
import io.podium.news.crawler.schedule.DomainLimiter;
import io.podium.news.crawler.schedule.PublishingRate;
import io.podium.news.crawler.websub.Subscriptions;
import io.podium.platform.WarningThrottle;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Polls one leased source: fetch, log what is new, and only then remember it. A crash in between repeats articles. */
public final class Poller {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
    /** A failing source is still tried after this many of the longest intervals. */
    private static final int LONGEST_BACK_OFF = 12;
    /** While a hub pushes, a source is polled no oftener than every so many of the shortest intervals. */
    private static final int PUSHED_INTERVALS = 5;

    private enum PollOutcome {
        CHANGED,
        UNCHANGED,
        FAILED,
        POSTPONED
    }

    private final CrawlerSettings settings;
    private final Fetcher fetcher;
    private final ArticleLog log;
    private final Subscriptions subscriptions;
    private final Clock clock;
    private final SourceTable sources;
    private final DomainLimiter domains;
    private final RobotsCache robots = new RobotsCache();
    private final Map<PollOutcome, Counter> outcomes = new EnumMap<>(PollOutcome.class);
    private final WarningThrottle warnings = new WarningThrottle();
    private volatile boolean stopped;

    public Poller(
            CrawlerSettings settings,
            Database database,
            Fetcher fetcher,
            ArticleLog log,
            Subscriptions subscriptions,
            Clock clock,
            MeterRegistry meters) {
        this.settings = settings;
        this.fetcher = fetcher;
        this.log = log;
        this.subscriptions = subscriptions;
        this.clock = clock;
        this.sources = new SourceTable(database, clock);
        this.domains = new DomainLimiter(database, clock, settings.domainRequestsPerMinute());
        for (PollOutcome outcome : PollOutcome.values()) {
            outcomes.put(
                    outcome,
                    meters.counter(
                            "podium.news.polls", "outcome", outcome.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** Leases up to this many of the sources that are due, and hands each over at once. */
    public void lease(int most, Consumer<SourceLease> holder) {
        sources.lease(most, fetcher.timeout().multipliedBy(PoliteFetcher.LEASE_TIMEOUTS), holder);
    }

    SourceTable sources() {
        return sources;
    }

    DomainLimiter domains() {
        return domains;
    }

    /** From now on a failure is the shutdown's doing, and is not held against a source. */
    void stop() {
        stopped = true;
    }

    public void poll(SourceLease lease) {
        try {
            requireNonNull(outcomes.get(attempt(lease))).increment();
        } catch (DataAccessException e) {
            warn("The database fails, so a source waits for its lease to end", e);
        }
    }

    private PollOutcome attempt(SourceLease lease) {
        PoliteFetcher polite = new PoliteFetcher(fetcher, domains, robots, lease.takenAtNanos());
        SourceCrawl crawl = new SourceCrawl(lease, polite, clock.millis());
        try {
            CrawlResult found = crawl.run();
            finish(lease, polite, found);
            return found.changed() ? PollOutcome.CHANGED : PollOutcome.UNCHANGED;
        } catch (PoliteFetcher.PostponedException e) {
            return postpone(lease, e.wait);
        } catch (FetchException.NoRoom e) {
            return postpone(lease, Duration.ZERO);
        } catch (ArticleLog.UnavailableException e) {
            warn("Kafka fails, so sources will be fetched again", e);
            return postpone(lease, Duration.ZERO);
        } catch (FetchException e) {
            return fail(lease, crawl, e);
        } catch (DataAccessException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            LOG.error("Source {} could not be read", Ids.format(lease.source()), e);
            return fail(lease, crawl, new FetchException("It could not be read: " + e));
        }
    }

    private void finish(SourceLease lease, PoliteFetcher polite, CrawlResult found)
            throws ArticleLog.UnavailableException {
        long nowMillis = clock.millis();
        List<NewsProto.Article> articles = found.fresh().stream()
                .map(item -> item.toArticle(lease.source(), nowMillis))
                .toList();
        log.append(articles);

        PublishingRate rate = new PublishingRate(lease.state().getRhythm());
        rate.observe(
                articles.stream().map(NewsProto.Article::getPublishedMillis).toList(), nowMillis);
        NewsProto.CrawlState state =
                found.state().toBuilder().setRhythm(rate.toProto()).build();
        Duration wait = found.incomplete()
                ? settings.minInterval()
                : rate.interval(nowMillis, settings.minInterval(), settings.maxInterval());
        if (!state.getHub().isEmpty() && subscriptions.keepUp(lease.source(), state, polite)) {
            Duration relaxed = settings.minInterval().multipliedBy(PUSHED_INTERVALS);
            wait = Collections.min(List.of(Collections.max(List.of(wait, relaxed)), settings.maxInterval()));
        }
        // Sources that were added together drift apart.
        wait = Collections.max(List.of(settings.minInterval(), wait.minus(upTo(wait.dividedBy(10)))));
        sources.succeed(lease, state, found.name(), found.remark(), wait);
    }

    private PollOutcome postpone(SourceLease lease, Duration wait) {
        sources.postpone(lease, wait.plus(upTo(settings.minInterval().dividedBy(4))));
        return PollOutcome.POSTPONED;
    }

    private PollOutcome fail(SourceLease lease, SourceCrawl crawl, FetchException failure) {
        if (stopped) {
            return postpone(lease, Duration.ZERO);
        }
        Duration doubled = settings.minInterval().multipliedBy(1L << Math.min(lease.failures(), 20));
        Duration wait = Collections.min(List.of(doubled, settings.maxInterval().multipliedBy(LONGEST_BACK_OFF)));
        sources.fail(lease, crawl.stateAfter(failure), String.valueOf(failure.getMessage()), wait);
        return PollOutcome.FAILED;
    }

    private static Duration upTo(Duration most) {
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(most.toMillis() + 1));
    }

    private void warn(String what, Exception failure) {
        if (!stopped && warnings.isDue()) {
            LOG.warn("{}: {}", what, Database.cause(failure));
        }
    }
}
