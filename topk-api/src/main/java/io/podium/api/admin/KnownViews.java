package io.podium.api.admin;

import io.podium.core.count.VideoCounts;
import io.podium.core.log.ViewBatches;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import io.podium.platform.web.Routes;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers {@code /v1/admin/known-views}: which views of a batch have been imported before. */
public record KnownViews(VideoCounts counter) implements HandlerFunction<ServerResponse> {
    private static final int MAX_BODY_BYTES = 1 << 20;

    @Override
    public Mono<ServerResponse> handle(ServerRequest request) {
        return RequestBodies.bytes(request, MAX_BODY_BYTES)
                .map(body -> ViewBatches.parse(body).imported())
                .onErrorMap(IllegalArgumentException.class, broken -> Problem.badRequest(broken.getMessage() + "."))
                .flatMap(views -> Mono.fromFuture(() -> counter.imported(views), true)
                        .onErrorMap(failure ->
                                Problem.unavailable("The counter is starting or unreachable.", Duration.ofSeconds(1))))
                .map(known ->
                        IntStream.range(0, known.size()).filter(known::get).toArray())
                .flatMap(positions -> Routes.uncached(HttpStatus.OK, Map.of("known", positions)));
    }
}
