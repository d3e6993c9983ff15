package io.podium.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.TopKList;
import java.util.List;
import java.util.Map;
import org.springframework.http.server.PathContainer;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.util.UriUtils;
import reactor.netty.http.server.HttpServerRequest;

/** A request's parameters. Each method throws a 400 {@link Problem} that names the parameter and its rule. */
public record Parameters(Map<String, List<String>> byName) {
    private static final String K_RULE = "k must be a whole number from 1 to " + TopKList.MAX_K + ".";

    public Parameters(ServerRequest request) {
        this(request.queryParams());
    }

    public static Parameters of(HttpServerRequest request) {
        try {
            return new Parameters(
                    new QueryStringDecoder(request.uri(), UTF_8, true, Integer.MAX_VALUE, true).parameters());
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("Every % in the query must be followed by two hexadecimal digits.");
        }
    }

    public Window window() {
        return Window.parse(single("window", "1d"))
                .orElseThrow(
                        () -> Problem.badRequest("window must be 1h, 1d (or 24h), 7d (or 1w), 30d (or 1mo) or all."));
    }

    public Country country() {
        String code = single("country", "");
        return code.isBlank()
                ? Country.WORLD
                : Country.parse(code)
                        .orElseThrow(() -> Problem.badRequest(
                                "country must be an ISO 3166-1 alpha-2 code such as VN, or empty for the world."));
    }

    public int k() {
        int k;
        try {
            k = Integer.parseInt(single("k", "100"));
        } catch (NumberFormatException e) {
            throw Problem.badRequest(K_RULE);
        }
        if (k < 1 || k > TopKList.MAX_K) {
            throw Problem.badRequest(K_RULE);
        }
        return k;
    }

    public boolean details() {
        String value = single("details", "false");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw Problem.badRequest("details must be true or false.");
        }
        return value.equalsIgnoreCase("true");
    }

    /** Every {@code id}, in order. A comma is part of an id, not a separator. */
    public List<VideoId> videos() {
        List<String> ids = byName.getOrDefault("id", List.of());
        if (ids.isEmpty() || ids.size() > VideoCounts.MAX_VIDEOS) {
            throw Problem.badRequest("id must be given 1 to " + VideoCounts.MAX_VIDEOS + " times, as in ?id=a&id=b.");
        }
        return ids.stream().map(id -> video(requireNonNullElse(id, ""))).toList();
    }

    /** Where a paged answer goes on; empty for its first page. */
    public String cursor() {
        return single("cursor", "");
    }

    /** A parameter that may be given at most once. */
    public String single(String name, String fallback) {
        List<String> values = byName.get(name);
        if (values == null) {
            return fallback;
        }
        if (values.size() > 1) {
            throw Problem.badRequest(name + " must be given at most once.");
        }
        return requireNonNullElse(values.get(0), "");
    }

    /**
     * The id in a segment of the path. Spring's path variable would cut {@code a;b} short, to another video's id.
     *
     * @param segmentsAfter how many segments follow the id
     */
    public static VideoId videoInPath(ServerRequest request, int segmentsAfter) {
        List<PathContainer.Element> elements = request.requestPath().elements();
        return video(UriUtils.decode(
                elements.get(elements.size() - 1 - 2 * segmentsAfter).value(), UTF_8));
    }

    public static VideoId video(String id) {
        try {
            return VideoId.of(id);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("id is not valid: " + e.getMessage() + ".");
        }
    }
}
