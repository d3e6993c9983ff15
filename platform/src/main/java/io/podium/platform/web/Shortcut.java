package io.podium.platform.web;

import java.util.function.BiFunction;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Answers the usual form of a very busy route straight from Reactor Netty. Building WebFlux's exchange and passing its
 * filters costs more than recording a view or sending a ready-made list.
 *
 * <p>The WebFlux route still defines the behaviour, and gets every request that the shortcut does not take.
 */
public interface Shortcut extends BiFunction<HttpServerRequest, HttpServerResponse, Mono<Void>> {
    /** The route's path, for metrics. */
    String path();

    boolean takes(HttpServerRequest request);
}
