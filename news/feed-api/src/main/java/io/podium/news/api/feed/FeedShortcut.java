package io.podium.news.api.feed;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.podium.news.api.http.Output;
import io.podium.platform.web.Shortcut;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Serves a feed's first page again, without parsing, for a query that the {@code /v1/feed} route has answered before. */
final class FeedShortcut implements Shortcut {
    private static final String PATH = "/v1/feed";
    private static final int MAX_TARGETS = 10_000;
    private static final Pattern PLAIN_QUERY = Pattern.compile("((topic|limit)=[\\w-]{0,100}&?){1,2}");

    private record Meaning(Listings.Key key, int limit, String tags) {}

    private final Map<String, Meaning> known = new ConcurrentHashMap<>();
    private final Feeds feeds;
    private final Catalogue catalogue;

    FeedShortcut(Feeds feeds, Catalogue catalogue) {
        this.feeds = feeds;
        this.catalogue = catalogue;
    }

    /** Call it only once the page has been made: an instance never loses a list, so the shortcut cannot fail. */
    void learn(ServerRequest request, Listings.Key key, int limit) {
        String query = request.uri().getRawQuery();
        // Nothing is ever evicted, so past the limit new spellings just take the long way.
        if (known.size() < MAX_TARGETS
                && (query == null || PLAIN_QUERY.matcher(query).matches())) {
            known.put(
                    query == null ? PATH : PATH + "?" + query,
                    new Meaning(key, limit, Output.cacheTags(key.toString())));
        }
    }

    @Override
    public String path() {
        return PATH;
    }

    @Override
    public boolean takes(HttpServerRequest request) {
        Meaning meaning = known.get(request.uri());
        return meaning != null
                && request.method().equals(HttpMethod.GET)
                && !request.requestHeaders().contains(HttpHeaderNames.IF_NONE_MATCH)
                && (meaning.key().equals(Listings.Key.TOP)
                        || catalogue.surelyHas(meaning.key().value()));
    }

    @Override
    public Mono<Void> apply(HttpServerRequest request, HttpServerResponse response) {
        Meaning meaning = requireNonNull(known.get(request.uri()));
        response.responseHeaders().set(Output.CACHE_TAG, meaning.tags());
        return feeds.firstPage(meaning.key(), meaning.limit()).flatMap(answer -> answer.send(request, response));
    }
}
