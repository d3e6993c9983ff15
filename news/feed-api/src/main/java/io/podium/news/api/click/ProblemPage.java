package io.podium.news.api.click;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.news.api.http.NewsResponses;
import io.podium.platform.web.Problem;
import java.util.Arrays;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** What a person sees who follows a link that leads nowhere. A program gets the {@link Problem} itself. */
final class ProblemPage {
    private static final String PAGE = """
            <!doctype html>
            <html lang="%1$s">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%2$s</title>
            <link rel="stylesheet" href="../page/page.css">
            <main><div class="heading"><h1>%2$s</h1><p><a href="../news">%3$s</a></p></div></main>
            </html>
            """;

    private record Phrases(String language, String gone, String unavailable, String back) {}

    private static final Phrases ENGLISH = new Phrases(
            "en", "This article is no longer here", "This article cannot be opened just now", "Go to the top stories");
    private static final Phrases VIETNAMESE =
            new Phrases("vi", "Bài viết này không còn ở đây", "Hiện chưa mở được bài viết này", "Xem tin nổi bật");

    private ProblemPage() {}

    static boolean isWanted(ServerRequest request) {
        return request.headers().header(HttpHeaders.ACCEPT).stream()
                .anyMatch(types -> types.contains(MediaType.TEXT_HTML_VALUE));
    }

    /** Browsers list their languages in order of preference. */
    static Mono<ServerResponse> of(Problem problem, ServerRequest request) {
        Phrases phrases = Arrays.stream(String.join(",", request.headers().header(HttpHeaders.ACCEPT_LANGUAGE))
                        .split(","))
                .flatMap(range -> Stream.of(ENGLISH, VIETNAMESE)
                        .filter(known -> range.strip().startsWith(known.language())))
                .findFirst()
                .orElse(ENGLISH);
        return NewsResponses.confidential(HttpStatus.valueOf(problem.status().value()))
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", "default-src 'none'; style-src 'self'")
                .bodyValue(PAGE.formatted(
                        phrases.language(),
                        problem.status().is5xxServerError() ? phrases.unavailable() : phrases.gone(),
                        phrases.back()));
    }
}
