package io.podium.platform.web;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import io.netty.util.NetUtil;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Lets other origins' pages post views and read lists.
 *
 * <p>Spring's own filter sets the header only when the request has an {@code Origin}, and varies on three headers. A CDN
 * that ignores {@code Vary} would then serve browsers a copy without the header. When CORS is open, this one gives every
 * reader the same bytes.
 */
public final class Cors implements WebFilter, Ordered {
    private static final AsciiString ANY_ORIGIN = AsciiString.cached("*");
    private static final AsciiString EXPOSED_HEADERS = AsciiString.cached("Retry-After, ETag, Age, Date");

    private static final int PREFLIGHT_SECONDS = 86_400;

    private final CorsSettings settings;

    public Cors(CorsSettings settings) {
        this.settings = settings;
    }

    /** Ahead of the filters that refuse requests, so that a page can read a refusal. */
    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        return Mono.defer(() -> {
            if (!answersPreflight(
                    ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest()),
                    ServerHttpResponseDecorator.getNativeResponse(response))) {
                return chain.filter(exchange);
            }
            response.setStatusCode(HttpStatus.NO_CONTENT);
            return response.setComplete();
        });
    }

    /**
     * Sets the CORS headers of any answer, and throws a {@link Problem} for a write from an origin that is not allowed.
     * True if the request is a preflight, for which those headers are the whole answer.
     */
    boolean answersPreflight(HttpServerRequest request, HttpServerResponse response) {
        HttpHeaders answer = response.responseHeaders();
        String origin = request.requestHeaders().get(HttpHeaderNames.ORIGIN);
        if (settings.isOpen()) {
            answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, ANY_ORIGIN);
        } else {
            answer.add(HttpHeaderNames.VARY, "Origin");
            if (origin != null && settings.allowedOrigins().contains(origin)) {
                answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            } else if (origin != null
                    && !request.method().equals(HttpMethod.GET)
                    && !origin.equals(ownOrigin(request))) {
                // A post needs no preflight, so leaving the header out would not stop it from being counted. The
                // refusal does have the header, since a page could not otherwise tell it from a network failure.
                answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, ANY_ORIGIN);
                throw new Problem(HttpStatus.FORBIDDEN, "Origin is not in podium.cors.allowed-origins.");
            }
        }
        if (origin == null
                || !request.method().equals(HttpMethod.OPTIONS)
                || !request.requestHeaders().contains(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD)) {
            answer.set(HttpHeaderNames.ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED_HEADERS);
            return false;
        }
        answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST")
                .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type, Content-Encoding, If-None-Match")
                .setInt(HttpHeaderNames.ACCESS_CONTROL_MAX_AGE, PREFLIGHT_SECONDS);
        return true;
    }

    /** The origin of Podium's own pages, as a browser writes it. */
    private static String ownOrigin(HttpServerRequest request) {
        String origin =
                request.scheme() + "://" + NetUtil.toSocketAddressString(request.hostName(), request.hostPort());
        return origin.replaceFirst(request.scheme().equals("https") ? ":443$" : ":80$", "");
    }
}
