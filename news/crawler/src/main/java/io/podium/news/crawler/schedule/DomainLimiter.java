package io.podium.news.crawler.schedule;

import io.podium.news.common.db.Database;
import io.podium.news.common.db.DomainTable;
import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.text.Domains;
import io.podium.news.crawler.parse.FeedDates;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Optional;
import org.springframework.http.HttpStatus;

/**
 * A token bucket for each registered domain, and the pause that it asked for. Both are in the database, so more crawlers
 * do not mean more requests. A bucket is one number: the instant up to which its tokens are spent.
 */
public final class DomainLimiter {
    static final int BURST = 20;

    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);
    private static final Duration UNSTATED_PAUSE = Duration.ofMinutes(1);

    private final DomainTable domains;
    private final Clock clock;
    private final long millisPerRequest;

    public DomainLimiter(Database database, Clock clock, int requestsPerMinute) {
        this.domains = database.domains();
        this.clock = clock;
        this.millisPerRequest = Duration.ofMinutes(1).toMillis() / requestsPerMinute;
    }

    /** Takes a token and returns zero, or takes none and returns how long to wait. */
    public Duration enter(URI url) {
        String domain = Domains.registered(url);
        long now = clock.millis();
        long burstMillis = (BURST - 1) * millisPerRequest;
        return domains.spend(domain, now, millisPerRequest, burstMillis)
                ? Duration.ZERO
                : Duration.ofMillis(
                        Math.max(1, domains.freeAtMillis(domain, burstMillis).orElse(now) - now));
    }

    /** Leaves the whole domain alone, if the refusal asks for that. */
    public void heed(FetchException.ErrorStatus refusal) {
        String header = refusal.retryAfter().strip();
        Optional<Duration> asked = header.matches("\\d{1,12}")
                ? Optional.of(Duration.ofSeconds(Long.parseLong(header)))
                : new FeedDates(ZoneOffset.UTC).parse(header).map(until -> Duration.between(clock.instant(), until));
        if (asked.isPresent() || refusal.status() == HttpStatus.TOO_MANY_REQUESTS.value()) {
            long untilMillis =
                    clock.millis() + Math.min(asked.orElse(UNSTATED_PAUSE).toMillis(), LONGEST_PAUSE.toMillis());
            domains.pause(Domains.registered(refusal.url()), untilMillis);
        }
    }

    public void forgetIdle() {
        domains.deleteIdle(clock.millis() - Duration.ofDays(1).toMillis());
    }
}
