package io.podium.platform.web;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicate;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Routes that answer a wrong method with 405, where Spring's would say that there is no such route. */
public final class Routes {
    private Routes() {}

    public static RouterFunction<ServerResponse> read(String pattern, HandlerFunction<ServerResponse> handler) {
        return read(RequestPredicates.path(pattern), handler);
    }

    public static RouterFunction<ServerResponse> read(RequestPredicate route, HandlerFunction<ServerResponse> handler) {
        return byMethod(route, Map.of(HttpMethod.GET, handler));
    }

    /** HEAD goes where GET does. */
    public static RouterFunction<ServerResponse> byMethod(
            String pattern, Map<HttpMethod, HandlerFunction<ServerResponse>> handlers) {
        return byMethod(RequestPredicates.path(pattern), handlers);
    }

    private static RouterFunction<ServerResponse> byMethod(
            RequestPredicate route, Map<HttpMethod, HandlerFunction<ServerResponse>> handlers) {
        Map<HttpMethod, HandlerFunction<ServerResponse>> all = new HashMap<>(handlers);
        if (handlers.containsKey(HttpMethod.GET)) {
            all.put(HttpMethod.HEAD, handlers.get(HttpMethod.GET));
        }
        List<String> names =
                all.keySet().stream().map(HttpMethod::name).sorted().toList();
        return RouterFunctions.route(route, request -> {
            HandlerFunction<ServerResponse> handler = all.get(request.method());
            if (handler == null) {
                throw Problem.methodNotAllowed(names);
            }
            return handler.handle(request);
        });
    }

    /** JSON that no cache may keep. */
    public static Mono<ServerResponse> uncached(HttpStatus status, Object document) {
        return ServerResponse.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(CacheControl.noStore())
                .bodyValue(JsonMapper.shared().writeValueAsBytes(document));
    }
}
