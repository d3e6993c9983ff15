package io.podium.news.api.reader;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.Prompt;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.common.text.PlainText;
import io.podium.news.common.text.Urls;
import io.podium.news.common.web.Workers;
import io.podium.platform.WarningThrottle;
import io.podium.platform.web.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * The page's sign-in: OpenID Connect's code flow with PKCE.
 *
 * <p>The tab keeps the state, the nonce and the verifier between the two requests, so there is no cookie, and any instance can
 * answer either. The provider's tokens never reach the page, which gets one of Podium's own.
 */
public final class CodeFlow implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CodeFlow.class);
    private static final Duration SESSION = Duration.ofDays(7);

    private final AuthSettings settings;
    private final IdentityProvider provider;
    private final Clock clock;
    private final WarningThrottle warnings = new WarningThrottle();
    /** Of its own, so that a slow provider holds up no feed. */
    private final Workers workers = new Workers("sign-in", 8, 200, Duration.ofSeconds(12));

    public CodeFlow(AuthSettings settings, IdentityProvider provider, Clock clock) {
        this.settings = settings;
        this.provider = provider;
        this.clock = clock;
    }

    /** {@code POST /v1/me/sign-in}: where to send the reader, and what to keep until they are back. */
    public Mono<ServerResponse> begin(ServerRequest request) {
        return answer(request, body -> {
            CodeVerifier verifier = new CodeVerifier();
            AuthenticationRequest asked = new AuthenticationRequest.Builder(
                            ResponseType.CODE, new Scope("openid", "profile"), client(), redirectUri(body))
                    .endpointURI(provider.metadata().getAuthorizationEndpointURI())
                    .state(new State())
                    .nonce(new Nonce())
                    .codeChallenge(verifier, CodeChallengeMethod.S256)
                    .prompt(body.path("askAgain").asBoolean(false) ? new Prompt(Prompt.Type.LOGIN) : null)
                    .build();
            return Map.of(
                    "url",
                    asked.toURI().toString(),
                    "state",
                    asked.getState().getValue(),
                    "nonce",
                    asked.getNonce().getValue(),
                    "verifier",
                    verifier.getValue());
        });
    }

    /** {@code POST /v1/me/session}: a reader's token, for the code that they came back with. */
    public Mono<ServerResponse> finish(ServerRequest request) {
        return answer(request, body -> {
            Nonce nonce = new Nonce(required(body, "nonce", ".{1,256}"));
            AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                    new AuthorizationCode(required(body, "code", "[!-~]{1,8192}")),
                    redirectUri(body),
                    new CodeVerifier(required(body, "verifier", "[\\w.~-]{43,128}")));
            IDTokenClaimsSet claims = redeem(grant, nonce);
            String name = Stream.of("name", "preferred_username", "email")
                    .map(claims::getStringClaim)
                    .filter(Objects::nonNull)
                    .map(text -> PlainText.line(text, 100))
                    .findFirst()
                    .orElse(null);
            return Map.of(
                    "token",
                    ReaderTokens.issue(
                            settings,
                            claims.getSubject().getValue(),
                            name,
                            clock.instant().plus(SESSION)));
        });
    }

    private IDTokenClaimsSet redeem(AuthorizationCodeGrant grant, Nonce nonce) {
        URI endpoint = provider.metadata().getTokenEndpointURI();
        HTTPRequest call = (settings.clientSecret().isEmpty()
                        ? new TokenRequest.Builder(endpoint, client(), grant)
                        : new TokenRequest.Builder(
                                endpoint, new ClientSecretBasic(client(), new Secret(settings.clientSecret())), grant))
                .build()
                .toHTTPRequest();
        call.setConnectTimeout(IdentityProvider.TIMEOUT_MILLIS);
        call.setReadTimeout(IdentityProvider.TIMEOUT_MILLIS);
        call.setFollowRedirects(false);
        try {
            TokenResponse answer = OIDCTokenResponseParser.parse(call.send());
            if (!(answer instanceof OIDCTokenResponse granted)) {
                throw refused(
                        String.valueOf(answer.toErrorResponse().getErrorObject().getCode()));
            }
            if (granted.getOIDCTokens().getIDToken() == null) {
                throw refused("it gave no ID token");
            }
            return new IDTokenValidator(new Issuer(settings.issuer()), client(), provider.keySelector(), null)
                    .validate(granted.getOIDCTokens().getIDToken(), nonce);
        } catch (BadJOSEException e) {
            throw refused(String.valueOf(e.getMessage()));
        } catch (IOException | ParseException | JOSEException e) {
            throw new UncheckedIOException(new IOException(e.getMessage(), e));
        }
    }

    private Mono<ServerResponse> answer(ServerRequest request, Function<JsonNode, Map<String, String>> step) {
        if (settings.clientId().isEmpty()) {
            return Mono.error(new Problem(
                    HttpStatus.NOT_FOUND, "The page has no identity provider. Set podium.news.auth.client-id."));
        }
        return NewsRequests.json(request)
                .flatMap(body -> workers.call(() -> step.apply(body)))
                .onErrorMap(UncheckedIOException.class, failure -> {
                    if (warnings.isDue()) {
                        LOG.warn(
                                "The identity provider {} cannot be used: {}",
                                settings.issuer(),
                                PlainText.line(String.valueOf(failure.getMessage()), 300));
                    }
                    return Problem.unavailable("The identity provider cannot be used.", Duration.ofSeconds(5));
                })
                .flatMap(document -> NewsResponses.confidential(HttpStatus.OK, document));
    }

    private static Problem refused(String cause) {
        return Problem.badRequest(
                "The identity provider did not confirm the sign-in: " + PlainText.line(cause, 200) + ".");
    }

    private ClientID client() {
        return new ClientID(settings.clientId());
    }

    /** The provider holds it against those that are registered for the client. */
    private static URI redirectUri(JsonNode body) {
        return Urls.parse(NewsRequests.text(body, "redirectUri"))
                .orElseThrow(() -> Problem.badRequest("redirectUri must be an http or https address."));
    }

    private static String required(JsonNode body, String name, String form) {
        String value = NewsRequests.text(body, name);
        if (value.isBlank() || !value.matches(form)) {
            throw Problem.badRequest(name + " is missing, or is not the one that the sign-in gave.");
        }
        return value;
    }

    @Override
    public void close() {
        workers.close();
    }
}
