package io.podium.platform.web;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.HandlerFilterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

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

    /** Guards routes: 401 without the token, and 404 for everyone if none is set. */
    public HandlerFilterFunction<ServerResponse, ServerResponse> guard() {
        return token != null
                ? new BearerToken(token, "PODIUM_ADMIN_TOKEN")
                : (request, next) -> new Problem(
                                HttpStatus.NOT_FOUND,
                                "The admin routes are off. Set PODIUM_ADMIN_TOKEN on this service to turn them on.")
                        .toResponse();
    }

    @Override
    public String toString() {
        return "AdminSettings[" + (token == null ? "off" : "on") + "]";
    }
}
