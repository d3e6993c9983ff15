package io.podium.platform.counts;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The link to the counters' internal query route.
 *
 * @param url for the read API and ingest: any counter, or a load balancer in front of them all
 * @param secret shared by those and every counter
 */
@ConfigurationProperties("podium.counter-link")
public record CounterLinkSettings(
        @Nullable URI url,
        @Nullable String secret,
        @DefaultValue("2s") Duration timeout) {
    private static final String SECRET_RULE = "[!-~]{16,512}";

    public CounterLinkSettings {
        if (url != null
                && (url.getHost() == null || !String.valueOf(url.getScheme()).matches("https?"))) {
            throw new IllegalArgumentException("podium.counter-link.url must look like http://host:port");
        }
        if (secret != null && !secret.matches(SECRET_RULE)) {
            throw new IllegalArgumentException(
                    "podium.counter-link.secret must be 16 to 512 ASCII characters without spaces");
        }
        if (url != null && secret == null) {
            throw new IllegalArgumentException("podium.counter-link.url needs podium.counter-link.secret");
        }
        if (timeout.toMillis() < 10 || timeout.toMinutes() >= 1) {
            throw new IllegalArgumentException("podium.counter-link.timeout must be at least 10ms and under 1m");
        }
    }

    @Override
    public String toString() {
        return "CounterLinkSettings[url=" + url + ", timeout=" + timeout + "]";
    }
}
