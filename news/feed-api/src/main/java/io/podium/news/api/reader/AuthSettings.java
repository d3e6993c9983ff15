package io.podium.news.api.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.news.common.text.Urls;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How readers sign in: with an OpenID Connect issuer's tokens, with tokens that a shared secret signs, or on the page,
 * which takes both. With neither, nobody can.
 *
 * @param audience or else the client's id is required with an issuer, or its tokens for any other application would be taken too
 * @param clientId under which the issuer knows the page
 */
@ConfigurationProperties("podium.news.auth")
public record AuthSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String audience,
        @DefaultValue("") String secret,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret) {
    private static final int MIN_SECRET_BYTES = 32;

    public AuthSettings {
        issuer = issuer.strip();
        secret = secret.strip();
        clientId = clientId.strip();
        clientSecret = clientSecret.strip();
        if (!issuer.isEmpty()
                && Urls.parse(issuer).filter(IdentityProvider::isSafe).isEmpty()) {
            throw new IllegalArgumentException(
                    "podium.news.auth.issuer must be an https address, unless it is on loopback");
        }
        if (!issuer.isEmpty() && clientId.isEmpty() && (audience.isBlank() || !secret.isEmpty())) {
            throw new IllegalArgumentException("podium.news.auth.issuer needs podium.news.auth.client-id; or else"
                    + " podium.news.auth.audience set and podium.news.auth.secret unset");
        }
        if (!clientId.isEmpty() && (issuer.isEmpty() || secret.isEmpty())) {
            throw new IllegalArgumentException(
                    "podium.news.auth.client-id needs podium.news.auth.issuer, and podium.news.auth.secret to sign readers' sessions");
        }
        if (!secret.isEmpty() && secret.getBytes(UTF_8).length < MIN_SECRET_BYTES) {
            throw new IllegalArgumentException("podium.news.auth.secret must have at least " + MIN_SECRET_BYTES
                    + " bytes; make one with: openssl rand -hex 32");
        }
    }

    /** With no issuer. */
    public static AuthSettings ofSecret(String audience, String secret) {
        return new AuthSettings("", audience, secret, "", "");
    }

    @Override
    public String toString() {
        return "AuthSettings[" + issuer + "]";
    }
}
