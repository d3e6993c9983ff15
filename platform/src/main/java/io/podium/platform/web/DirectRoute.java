package io.podium.platform.web;

import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * A very busy route, which Reactor Netty serves without WebFlux: building WebFlux's exchange and passing its filters
 * costs more than recording a view or sending a ready-made list. Declare it as a bean, and {@link DirectRouter} serves it.
 *
 * @param path its last segment may be a name in braces, which stands for any
 * @param handler runs on the event loop, and refuses a request by throwing or signalling a {@link Problem}
 */
public record DirectRoute(
        String path, List<HttpMethod> methods, BiFunction<HttpServerRequest, HttpServerResponse, Mono<Void>> handler) {
    private static final Pattern SEGMENT = Pattern.compile("[^/?]++(?!/)");

    public static DirectRoute read(String path, BiFunction<HttpServerRequest, HttpServerResponse, Mono<Void>> handler) {
        return new DirectRoute(path, List.of(HttpMethod.GET, HttpMethod.HEAD), handler);
    }

    public static DirectRoute post(String path, BiFunction<HttpServerRequest, HttpServerResponse, Mono<Void>> handler) {
        return new DirectRoute(path, List.of(HttpMethod.POST), handler);
    }

    /** Every request passes here, so the target is compared in place. It may be a whole URL, as proxies are sent. */
    boolean matches(HttpServerRequest request) {
        String target = request.uri();
        int start = target.startsWith("/") ? 0 : target.indexOf('/', target.indexOf("//") + 2);
        int variable = path.indexOf('{');
        if (variable < 0) {
            int end = start + path.length();
            return target.startsWith(path, start) && (end == target.length() || target.charAt(end) == '?');
        }
        return target.regionMatches(start, path, 0, variable)
                && SEGMENT.matcher(target)
                        .region(start + variable, target.length())
                        .lookingAt();
    }
}
