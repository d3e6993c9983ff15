package io.podium.platform.web;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Serves a resource folder, with the styles and helper scripts that all pages share.
 * They are read once, so a request's path is only ever a key in a map.
 */
public final class WebFiles {

    private static final String SHARED_FOLDER = "/podium-shared-web/";
    // Thumbnails are wherever the site keeps them. Nothing else comes from another host, and no text can become markup.
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
            + " media-src 'self'; img-src 'self' https: http:; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

    // A player can keep views through an outage only if it still has its script. That file has no imports to outlive.
    private static final String PLAYER_SCRIPT = "/podium.js";
    private static final String LONG_LIVED =
            "public, max-age=3600, stale-while-revalidate=604800, stale-if-error=604800";

    private static final Map<String, String> TEXT_TYPES = Map.of(
            "html", "text/html;charset=UTF-8",
            "js", "text/javascript;charset=UTF-8",
            "css", "text/css;charset=UTF-8",
            "svg", "image/svg+xml");

    private final Map<String, HandlerFunction<ServerResponse>> byPath = new HashMap<>();

    /** A folder's {@code index.html} is served at the folder's path, with no slash after it. */
    public WebFiles(String folder) throws IOException {
        add(SHARED_FOLDER);
        add(folder);
    }

    /** Also serves, at {@code path}, one file of whichever version of a WebJar the build chose. */
    public WebFiles withWebJar(String path, String library, String file) throws IOException {
        String pattern = "classpath:/META-INF/resources/webjars/" + library + "/*/" + file;
        Resource[] found = new PathMatchingResourcePatternResolver().getResources(pattern);
        if (found.length != 1) {
            throw new IOException(found.length + " files match " + pattern);
        }
        byPath.put(path, handler(path, found[0].getContentAsByteArray()));
        return this;
    }

    public RouterFunction<ServerResponse> routes() {
        return Routes.read(request -> byPath.containsKey(request.path()), this::send);
    }

    private void add(String folder) throws IOException {
        for (Resource file : new PathMatchingResourcePatternResolver().getResources("classpath:" + folder + "**/*.*")) {
            String url = file.getURL().toString();
            String path = url.substring(url.lastIndexOf(folder) + folder.length() - 1);
            byPath.put(
                    path.equals("/index.html") ? "/" : path.replace("/index.html", ""),
                    handler(path, file.getContentAsByteArray()));
        }
    }

    private static HandlerFunction<ServerResponse> handler(String path, byte[] content) {
        String extension = StringUtils.getFilenameExtension(path);
        if ("webm".equals(extension)) {
            // Spring answers Range for a resource, without which a browser cannot seek.
            return request -> ServerResponse.ok()
                    .contentType(MediaType.parseMediaType("video/webm"))
                    .header(HttpHeaders.CACHE_CONTROL, CachedAnswer.CACHEABLE)
                    .bodyValue(new ByteArrayResource(content));
        }
        String type = Objects.requireNonNull(TEXT_TYPES.get(extension), () -> path + " has no known content type");
        CachedAnswer answer =
                CachedAnswer.file(content, type, path.equals(PLAYER_SCRIPT) ? LONG_LIVED : CachedAnswer.CACHEABLE);
        return request -> answer.response();
    }

    private Mono<ServerResponse> send(ServerRequest request) {
        HttpHeaders headers = request.exchange().getResponse().getHeaders();
        headers.set("Content-Security-Policy", POLICY);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "no-referrer");
        return Objects.requireNonNull(byPath.get(request.path())).handle(request);
    }
}
