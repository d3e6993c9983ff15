package io.podium.platform.web;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.reactive.function.server.HandlerFilterFunction;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Who may use the admin routes.
 *
 * @param token the bearer token; without one the routes are off
 */
@ConfigurationProperties("podium.admin")
public record AdminSettings(@Nullable String token) {
    public AdminSettings {
        // A secret that is mounted from a file often ends in a line break.
        token = token == null || token.isBlank() ? null : token.strip();
        if (token != null && !token.matches("[!-~]{1,512}")) {
            throw new IllegalArgumentException(
                    "podium.admin.token must be at most 512 ASCII characters without spaces; make one with: openssl rand -hex 32");
        }
    }

    /** Guards routes: 401 without the token, 404 for everyone if none is set, and 400 for a write with any other parameters. */
    public HandlerFilterFunction<ServerResponse, ServerResponse> guard(String... parameters) {
        return token != null
                ? new BearerToken(token, "PODIUM_ADMIN_TOKEN")
                        .andThen((request, next) -> refuseParametersOfWrites(request, List.of(parameters), next))
                : (request, next) -> new Problem(
                                HttpStatus.NOT_FOUND,
                                "The admin routes are off. Set PODIUM_ADMIN_TOKEN on this service to turn them on.")
                        .toResponse();
    }

    /** A write that ignored {@code ?dryRun=true} would really write. */
    private static Mono<ServerResponse> refuseParametersOfWrites(
            ServerRequest request, List<String> known, HandlerFunction<ServerResponse> next) {
        List<String> names = request.queryParams().keySet().stream()
                .filter(name -> !known.contains(name))
                .toList();
        if (names.isEmpty() || Set.of(HttpMethod.GET, HttpMethod.HEAD).contains(request.method())) {
            return next.handle(request);
        }
        return Problem.badRequest("The parameter '"
                        + StringUtils.truncate(names.get(0))
                        + "' is not known. This write takes "
                        + (known.isEmpty() ? "no parameters." : "only " + String.join(", ", known) + "."))
                .toResponse();
    }

    @Override
    public String toString() {
        return "AdminSettings[" + (token == null ? "off" : "on") + "]";
    }
}
