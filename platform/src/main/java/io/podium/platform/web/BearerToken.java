package io.podium.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.HandlerFilterFunction;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Lets a request through only if it carries a secret as its bearer token. The comparison takes constant time. */
public final class BearerToken implements HandlerFilterFunction<ServerResponse, ServerResponse> {
    private static final String SCHEME = "Bearer ";

    private final byte[] secret;
    private final String setting;

    /** The refusal names the setting that holds the secret. */
    public BearerToken(String secret, String setting) {
        this.secret = secret.getBytes(UTF_8);
        this.setting = setting;
    }

    @Override
    public Mono<ServerResponse> filter(ServerRequest request, HandlerFunction<ServerResponse> next) {
        String header = request.headers().firstHeader(HttpHeaders.AUTHORIZATION);
        if (header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        header.substring(SCHEME.length()).strip().getBytes(UTF_8), secret)) {
            return next.handle(request);
        }
        return new Problem(HttpStatus.UNAUTHORIZED, "Authorization must be 'Bearer' and the value of " + setting + ".")
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .toResponse();
    }
}
