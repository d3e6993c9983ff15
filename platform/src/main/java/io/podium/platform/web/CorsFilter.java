package io.podium.platform.web;

import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Lets other origins' pages post views and read lists.
 *
 * <p>Spring's own filter sets the header only when the request has an {@code Origin}, and varies on three headers. A CDN
 * that ignores {@code Vary} would then serve browsers a copy without the header. When CORS is open, this one gives every
 * reader the same bytes.
 */
public final class CorsFilter implements WebFilter, Ordered {
    static final String EXPOSED_HEADERS = "Retry-After, ETag, Age, Date";

    private static final long PREFLIGHT_SECONDS = 86_400;

    private final CorsSettings settings;

    public CorsFilter(CorsSettings settings) {
        this.settings = settings;
    }

    /** Ahead of the filters that refuse requests, so that a page can read a refusal. */
    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        HttpHeaders answer = exchange.getResponse().getHeaders();
        String origin = request.getHeaders().getOrigin();
        if (settings.isOpen()) {
            answer.setAccessControlAllowOrigin("*");
        } else {
            answer.add(HttpHeaders.VARY, HttpHeaders.ORIGIN);
            if (origin != null && settings.allowedOrigins().contains(origin)) {
                answer.setAccessControlAllowOrigin(origin);
            } else if (!request.getMethod().equals(HttpMethod.GET) && CorsUtils.isCorsRequest(request)) {
                // A beacon needs no preflight, so leaving the header out would not stop it from being counted.
                return Mono.error(new Problem(HttpStatus.FORBIDDEN, "Origin is not in podium.cors.allowed-origins."));
            }
        }
        if (!CorsUtils.isPreFlightRequest(request)) {
            answer.set(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED_HEADERS);
            return chain.filter(exchange);
        }
        answer.set(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST");
        answer.set(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type, Content-Encoding, If-None-Match");
        answer.setAccessControlMaxAge(PREFLIGHT_SECONDS);
        exchange.getResponse().setStatusCode(HttpStatus.NO_CONTENT);
        return exchange.getResponse().setComplete();
    }
}
