package io.podium.news.api.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.news.common.text.Urls;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How readers' tokens are checked: against an OpenID Connect issuer, or with a shared secret. With neither, nobody can
 * sign in.
 *
 * @param audience required with an issuer, or its tokens for any other application would be taken too
 */
@ConfigurationProperties("podium.news.auth")
public record AuthSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String audience,
        @DefaultValue("") String secret) {
    private static final int MIN_SECRET_BYTES = 32;

    public AuthSettings {
        issuer = issuer.strip();
        secret = secret.strip();
        if (!issuer.isEmpty() && (Urls.parse(issuer).isEmpty() || audience.isBlank() || !secret.isEmpty())) {
            throw new IllegalArgumentException("podium.news.auth.issuer must be an https address, and needs"
                    + " podium.news.auth.audience set and podium.news.auth.secret unset");
        }
        if (!secret.isEmpty() && secret.getBytes(UTF_8).length < MIN_SECRET_BYTES) {
            throw new IllegalArgumentException("podium.news.auth.secret must have at least " + MIN_SECRET_BYTES
                    + " bytes; make one with: openssl rand -hex 32");
        }
    }

    @Override
    public String toString() {
        return "AuthSettings[" + issuer + "]";
    }
}
