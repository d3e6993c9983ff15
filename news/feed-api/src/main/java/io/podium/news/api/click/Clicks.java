package io.podium.news.api.click;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.news.common.text.Ids;
import io.podium.platform.client.Caller;
import io.podium.platform.client.ClientSettings;
import io.podium.platform.client.Countries;
import io.podium.platform.client.Crawlers;
import io.podium.platform.client.TrustedProxies;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.viewlog.LogSettings;
import io.podium.platform.viewlog.ViewLog;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpHeaders;

/** Hands clicks to Podium's counter as views of a story, so its repeat rule and its exactness apply. */
public final class Clicks implements AutoCloseable {
    public static final int MAX_SESSION_CHARACTERS = 1024;

    /** The session is empty if the caller named none. */
    public record Click(long story, String session) {}

    private final ViewLog log;
    private final Countries countries;
    private final Crawlers crawlers;
    private final TrustedProxies proxies;
    private final Clock clock;
    private final Counter logged;
    private final Counter lost;
    /** The same for all instances. It is not kept with the clicks, so those alone cannot be traced back to an address. */
    private final String salt;

    public Clicks(
            Namespace namespace,
            LogSettings settings,
            ClientSettings clients,
            String salt,
            Clock clock,
            MeterRegistry meters) {
        this.salt = salt;
        this.log = new ViewLog(namespace, settings);
        this.countries = new Countries(clients);
        this.crawlers = new Crawlers(clients);
        this.proxies = new TrustedProxies(clients.trustedProxies());
        this.clock = clock;
        this.logged = meters.counter("podium.news.clicks", "outcome", "logged");
        this.lost = meters.counter("podium.news.clicks", "outcome", "failed");
    }

    public Country countryOf(Caller caller) {
        return countries.locate(caller).ofRequest();
    }

    /** Never blocks. Completes once Kafka has the clicks; a crawler's are dropped. */
    public CompletableFuture<Void> record(Caller caller, List<Click> clicks) {
        Country country = countryOf(caller);
        List<View> views = clicks.stream()
                .filter(click -> !crawlers.isCrawler(caller))
                .map(click -> new View(
                        VideoId.of(Ids.format(click.story())), sessionOf(click, caller), country, clock.millis()))
                .toList();
        return log.append(views)
                .whenComplete((done, failure) -> (failure == null ? logged : lost).increment(views.size()));
    }

    /** With no session, one browser at one address is taken for one. */
    private long sessionOf(Click click, Caller caller) {
        return log.sessionKey()
                .hash(
                        click.session().isEmpty()
                                ? salt
                                        + proxies.clientOf(caller).getHostAddress()
                                        + caller.headers().getFirst(HttpHeaders.USER_AGENT)
                                : click.session());
    }

    @Override
    public void close() {
        log.close();
    }
}
