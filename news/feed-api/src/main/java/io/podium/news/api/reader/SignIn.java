package io.podium.news.api.reader;

import io.podium.core.Sessions;
import io.podium.news.api.http.NewsRequests;
import io.podium.platform.web.Problem;
import java.util.HexFormat;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.security.web.server.ServerAuthenticationEntryPoint;
import org.springframework.security.web.server.WebFilterChainProxy;
import org.springframework.security.web.server.context.NoOpServerSecurityContextRepository;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Spring Security's chain, for the personal routes alone. No other request passes through it: its firewall would refuse
 * video ids that the charts allow, and it would take the admin token for a bad JWT.
 */
public final class SignIn implements WebFilter {
    private static final String OPEN_TO_ALL = "/v1/events";
    private static final Set<String> PATHS = Set.of("/v1/feed/for-you", "/v1/me", "/v1/me/follows", OPEN_TO_ALL);

    private final WebFilter security;

    public SignIn(AuthSettings settings, IdentityProvider provider) {
        String rule = settings.issuer().isEmpty() && settings.secret().isEmpty()
                ? "Sign-in is off. Set podium.news.auth.issuer or podium.news.auth.secret on this service."
                : "Authorization must be 'Bearer' and a reader's token that has not expired.";
        ServerAuthenticationEntryPoint refusal = (exchange, cause) ->
                Mono.error(new Problem(HttpStatus.UNAUTHORIZED, rule).header(HttpHeaders.WWW_AUTHENTICATE, "Bearer"));
        // With no cookie and no session there is nothing for another site to ride on.
        security = new WebFilterChainProxy(ServerHttpSecurity.http()
                .csrf(ServerHttpSecurity.CsrfSpec::disable)
                .logout(ServerHttpSecurity.LogoutSpec::disable)
                .headers(ServerHttpSecurity.HeaderSpec::disable)
                .requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
                .securityContextRepository(NoOpServerSecurityContextRepository.getInstance())
                .authorizeExchange(rules -> rules.pathMatchers(OPEN_TO_ALL)
                        .permitAll()
                        .anyExchange()
                        .authenticated())
                .oauth2ResourceServer(
                        server -> server.jwt(jwt -> jwt.jwtDecoder(ReaderTokens.decoder(settings, provider)))
                                .authenticationEntryPoint(refusal))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(refusal))
                .build());
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return covers(exchange) ? security.filter(exchange, chain) : chain.filter(exchange);
    }

    private static boolean covers(ServerWebExchange exchange) {
        return PATHS.contains(exchange.getRequest().getPath().value());
    }

    /** Lets a page on another origin send a token to these routes, and to no others. It must run before the CORS filter. */
    public static Mono<Void> widenPreflight(ServerWebExchange exchange, WebFilterChain chain) {
        if (covers(exchange) && CorsUtils.isPreFlightRequest(exchange.getRequest())) {
            exchange.getResponse()
                    .beforeCommit(() -> Mono.fromRunnable(() -> {
                        HttpHeaders headers = exchange.getResponse().getHeaders();
                        headers.set(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST, PUT, DELETE");
                        headers.set(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type");
                    }));
        }
        return chain.filter(exchange);
    }

    /** The key of everything that is kept about a reader: a hash of their token's subject. No request can name another. */
    static Mono<String> reader() {
        return ReactiveSecurityContextHolder.getContext()
                .flatMap(context -> Mono.justOrEmpty(context.getAuthentication()))
                .map(signedIn -> HexFormat.of().formatHex(Sessions.digest(signedIn.getName())));
    }

    /** A path that reaches a route without passing the chain, by some spelling, gets nothing. */
    static Mono<String> requiredReader() {
        return reader().switchIfEmpty(Mono.error(() -> NewsRequests.noSuch("route")));
    }
}
