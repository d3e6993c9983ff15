package io.podium.news.api.reader;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An OpenID Connect issuer's endpoints and keys. Both are fetched when first needed, so the public feeds start without it. Calls block. */
public final class IdentityProvider {
    static final int TIMEOUT_MILLIS = 3000;
    /** So a key that the issuer withdraws is refused within this time. */
    private static final Duration LIFETIME = Duration.ofMinutes(5);
    /** Tokens with unknown key ids cause at most two fetches in this time. */
    private static final Duration FETCH_INTERVAL = Duration.ofSeconds(30);

    private static final int MAX_DOCUMENT_BYTES = 1 << 20;

    private final String issuer;
    private final DefaultResourceRetriever web =
            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_DOCUMENT_BYTES);
    private final Cache<String, AuthorizationServerMetadata> metadata;
    private final JWKSource<SecurityContext> keys;

    public IdentityProvider(String issuer) {
        this(issuer, LIFETIME, FETCH_INTERVAL);
    }

    IdentityProvider(String issuer, Duration lifetime, Duration fetchInterval) {
        this.issuer = issuer;
        this.metadata = Caffeine.newBuilder().expireAfterWrite(lifetime).build();
        this.keys = JWKSourceBuilder.create(new PublishedKeys())
                .cache(lifetime.toMillis(), Math.min(lifetime.toMillis(), 2L * TIMEOUT_MILLIS))
                .refreshAheadCache(false)
                .rateLimited(fetchInterval.toMillis())
                .build();
    }

    /** Whether nobody on the way can read or change what passes. No name is looked up. */
    static boolean isSafe(URI url) {
        return "https".equals(url.getScheme())
                || ("http".equals(url.getScheme())
                        && String.valueOf(url.getHost()).matches("localhost|127(\\.\\d{1,3}){3}|\\[::1]"));
    }

    /** Throws an {@link UncheckedIOException} that names the cause. */
    AuthorizationServerMetadata metadata() {
        return metadata.get(issuer, same -> {
            try {
                AuthorizationServerMetadata found = AuthorizationServerMetadata.parse(
                        fetch(URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration")));
                if (!found.getIssuer().getValue().equals(issuer)) {
                    throw new IOException("it calls itself " + found.getIssuer());
                }
                if (found.getJWKSetURI() == null
                        || !Stream.of(
                                        found.getJWKSetURI(),
                                        found.getAuthorizationEndpointURI(),
                                        found.getTokenEndpointURI())
                                .filter(Objects::nonNull)
                                .allMatch(IdentityProvider::isSafe)) {
                    throw new IOException("it names no keys, or an endpoint that is not https");
                }
                return found;
            } catch (IOException | ParseException e) {
                throw new UncheckedIOException(new IOException(e.getMessage(), e));
            }
        });
    }

    private String fetch(URI url) throws IOException {
        return web.retrieveResource(url.toURL()).getContent();
    }

    JWSKeySelector<SecurityContext> keySelector() {
        return new JWSVerificationKeySelector<>(
                Stream.concat(JWSAlgorithm.Family.RSA.stream(), JWSAlgorithm.Family.EC.stream())
                        .collect(toSet()),
                this::select);
    }

    private List<JWK> select(JWKSelector wanted, SecurityContext context) throws KeySourceException {
        try {
            return keys.get(wanted, context);
        } catch (RateLimitReachedException e) {
            // With keys in hand, the token is at fault. With none this fails again, as the outage that it is.
            return wanted.select(new JWKSet(keys.get(new JWKSelector(new JWKMatcher.Builder().build()), context)));
        }
    }

    private final class PublishedKeys implements JWKSetSource<SecurityContext> {
        @Override
        public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator evaluator, long nowMillis, SecurityContext context)
                throws KeySourceException {
            try {
                return JWKSet.parse(fetch(metadata().getJWKSetURI()));
            } catch (IOException | UncheckedIOException | java.text.ParseException e) {
                throw new KeySourceException(e.getMessage(), e);
            }
        }

        @Override
        public void close() {}
    }
}
