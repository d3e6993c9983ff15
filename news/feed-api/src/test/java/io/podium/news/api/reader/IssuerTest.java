package io.podium.news.api.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.podium.platform.web.Problem;
import io.podium.testing.WebServer;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.ReactiveJwtDecoder;

/** Against an OpenID Connect issuer of the test's own, on loopback. */
class IssuerTest {
    @AutoClose
    private final WebServer provider = new WebServer();

    private final String issuer = provider.url("/realm");

    private static String token(RSAKey key, String issuer, String audience) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(),
                new JWTClaimsSet.Builder()
                        .issuer(issuer)
                        .audience(audience)
                        .subject("reader")
                        .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
                        .build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    private ReactiveJwtDecoder decoder(Duration keyLifetime, Duration fetchInterval) {
        return ReaderTokens.decoder(
                new AuthSettings(issuer, "podium", "", "", ""),
                new IdentityProvider(issuer, keyLifetime, fetchInterval));
    }

    private void publish(RSAKey key) {
        provider.put("/keys", new JWKSet(key).toString(), "Content-Type", "application/json");
        provider.put(
                "/realm/.well-known/openid-configuration",
                "{\"issuer\":\"%s\",\"jwks_uri\":\"%s\"}".formatted(issuer, provider.url("/keys")),
                "Content-Type",
                "application/json");
    }

    @Test
    void aWithdrawnKeyStopsWorking() throws JOSEException {
        RSAKey key = new RSAKeyGenerator(2048).keyID("old").generate();
        String token = token(key, issuer, "podium");
        ReactiveJwtDecoder decoder = decoder(Duration.ofSeconds(1), Duration.ofMillis(1));
        publish(key);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> decoder.decode(token).block() != null);

        publish(new RSAKey.Builder(key).keyID("new").build());
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThatThrownBy(() -> decoder.decode(token).block()).isInstanceOf(BadJwtException.class));
    }

    @Test
    void unknownKeyIdsDoNotCauseAFetchEach() throws JOSEException {
        RSAKey key = new RSAKeyGenerator(2048).keyID("known").generate();
        String good = token(key, issuer, "podium");
        ReactiveJwtDecoder decoder = decoder(Duration.ofHours(2), Duration.ofHours(1));
        publish(key);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> decoder.decode(good).block() != null);

        for (int i = 0; i < 10; i++) {
            String unknown = token(new RSAKey.Builder(key).keyID("unknown" + i).build(), issuer, "podium");
            assertThatThrownBy(() -> decoder.decode(unknown).block()).isInstanceOf(BadJwtException.class);
        }
        assertThat(provider.asked("/keys")).hasSizeLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://id.test", "http://127.0.0.1.id.test", "http://localhost.test"})
    void anIssuerOffLoopbackMustBeHttps(String address) {
        assertThatThrownBy(() -> new AuthSettings(address, "podium", "", "", ""))
                .hasMessageContaining("must be an https address");
    }

    @Test
    void takesItsTokensForThisAudienceOnceItAnswers() throws JOSEException {
        RSAKey key = new RSAKeyGenerator(2048).generate();
        String good = token(key, issuer, "podium");
        ReactiveJwtDecoder decoder = decoder(Duration.ofMinutes(5), Duration.ofMillis(100));
        assertThatThrownBy(() -> decoder.decode(good).block()).isInstanceOf(Problem.class);

        publish(key);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> decoder.decode(good).block().getSubject().equals("reader"));
        for (String bad : List.of(
                token(key, issuer, "other"),
                token(key, "other", "podium"),
                token(new RSAKeyGenerator(2048).generate(), issuer, "podium"))) {
            assertThatThrownBy(() -> decoder.decode(bad).block()).isInstanceOf(BadJwtException.class);
        }
    }
}
