package io.podium.news.api.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import io.podium.platform.web.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusReactiveJwtDecoder;
import org.springframework.security.oauth2.jwt.ReactiveJwtDecoder;
import org.springframework.util.StringUtils;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Readers' bearer tokens: JWTs with a subject and an expiry. */
public final class ReaderTokens {
    private ReaderTokens() {}

    /** An HS256 token, for a site with no identity provider. */
    public static String issue(AuthSettings settings, String user, Instant expiry) {
        return issue(settings, user, null, expiry);
    }

    /** The page shows the name, or else the user. */
    @SuppressWarnings("JavaUtilDate") // Nimbus takes no other.
    static String issue(AuthSettings settings, String user, @Nullable String name, Instant expiry) {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .subject(user)
                .claim("name", name)
                .audience(settings.audience().isBlank() ? null : settings.audience())
                .expirationTime(Date.from(expiry))
                .build();
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        try {
            token.sign(new MACSigner(settings.secret().getBytes(UTF_8)));
        } catch (JOSEException e) {
            throw new IllegalArgumentException("The secret is too short", e);
        }
        return token.serialize();
    }

    static ReactiveJwtDecoder decoder(AuthSettings settings, IdentityProvider provider) {
        ReactiveJwtDecoder off = token -> Mono.error(new BadJwtException("No such token is trusted"));
        ReactiveJwtDecoder own = settings.secret().isEmpty()
                ? off
                : checked(
                        NimbusReactiveJwtDecoder.withSecretKey(
                                        new SecretKeySpec(settings.secret().getBytes(UTF_8), "HmacSHA256"))
                                .build(),
                        settings.audience(),
                        "");
        ReactiveJwtDecoder issued = settings.issuer().isEmpty()
                ? off
                : checked(
                        issuedBy(provider),
                        settings.audience().isBlank() ? settings.clientId() : settings.audience(),
                        settings.issuer());
        return token -> Mono.defer(() -> own.decode(token))
                .onErrorResume(BadJwtException.class, notOurs -> issued.decode(token))
                .timeout(Duration.ofSeconds(5))
                .onErrorMap(
                        failure -> !(failure instanceof BadJwtException),
                        failure -> Problem.unavailable(
                                "The identity provider's keys cannot be fetched.", Duration.ofSeconds(5)));
    }

    private static NimbusReactiveJwtDecoder issuedBy(IdentityProvider provider) {
        DefaultJWTProcessor<SecurityContext> signatures = new DefaultJWTProcessor<>();
        signatures.setJWSKeySelector(provider.keySelector());
        // Issuers give their tokens various types, and the claims are checked afterwards.
        signatures.setJWSTypeVerifier((type, context) -> {});
        signatures.setJWTClaimsSetVerifier((claims, context) -> {});
        return new NimbusReactiveJwtDecoder(token -> Mono.fromCallable(() -> signatures.process(token, null))
                .subscribeOn(Schedulers.boundedElastic())
                .onErrorMap(BadJOSEException.class, e -> new BadJwtException("The token is not the issuer's", e)));
    }

    /** The audience and the issuer may be blank, to take any. */
    private static ReactiveJwtDecoder checked(NimbusReactiveJwtDecoder decoder, String audience, String issuer) {
        List<OAuth2TokenValidator<Jwt>> rules = new ArrayList<>(List.of(
                new JwtTimestampValidator(),
                new JwtClaimValidator<Instant>("exp", Objects::nonNull),
                new JwtClaimValidator<String>("sub", StringUtils::hasText)));
        if (!audience.isBlank()) {
            rules.add(new JwtAudienceValidator(audience));
        }
        if (!issuer.isBlank()) {
            rules.add(new JwtIssuerValidator(issuer));
        }
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(rules));
        return decoder;
    }
}
