package io.podium.news.api.click;

import io.podium.news.api.feed.ArticleLinks;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.common.web.Workers;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** {@code GET /r/{id}}. It leads only to a stored address, and does not wait for the click to be logged. */
public record Redirects(ArticleLinks links, Clicks clicks, Workers workers) {
    public Mono<ServerResponse> follow(ServerRequest request) {
        return Mono.defer(() -> redirect(request))
                .onErrorResume(
                        Problem.class,
                        problem ->
                                ProblemPage.isWanted(request) ? ProblemPage.of(problem, request) : Mono.error(problem));
    }

    @SuppressWarnings(
            "FutureReturnValueIgnored") // A click that fails is counted as such; the reader must get there anyway.
    private Mono<ServerResponse> redirect(ServerRequest request) {
        long article = NewsRequests.id(request, "article");
        String session = new Parameters(request).single("s", "");
        if (session.length() > Clicks.MAX_SESSION_CHARACTERS) {
            throw Problem.badRequest("s must have at most " + Clicks.MAX_SESSION_CHARACTERS + " characters.");
        }
        boolean prefetch =
                request.method().equals(HttpMethod.HEAD) || request.headers().firstHeader("Sec-Purpose") != null;
        return workers.call(() -> links.of(article)).flatMap(link -> {
            if (!prefetch) {
                clicks.record(NewsRequests.caller(request), List.of(new Clicks.Click(link.story(), session)));
            }
            return NewsResponses.confidential(HttpStatus.FOUND)
                    .header(HttpHeaders.LOCATION, link.url())
                    .build();
        });
    }
}
