package io.podium.news.api.feed;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.podium.news.api.http.FeedCursor;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.source.Topic;
import io.podium.news.common.web.Workers;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** {@code GET /v1/feed}. Each page is made once and sent to everyone who asks within the next few seconds. */
public final class Feeds {
    private static final long CACHED_BYTES = 32 << 20;

    /** @param builtMillis of the list, for a first page; 0 for a later one */
    private record PageKey(FeedCursor cursor, int limit, long builtMillis) {}

    private final Listings listings;
    private final StoryCards cards;
    private final SourceDirectory directory;
    private final Workers workers;
    private final Cache<PageKey, CachedAnswer> pages = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((PageKey key, CachedAnswer answer) -> answer.length())
            .expireAfterWrite(RefreshingCache.FRESH)
            .build();

    public Feeds(Listings listings, StoryCards cards, SourceDirectory directory, Workers workers) {
        this.listings = listings;
        this.cards = cards;
        this.directory = directory;
        this.workers = workers;
    }

    public Mono<Void> feed(HttpServerRequest request, HttpServerResponse response) {
        Parameters parameters = Parameters.of(request);
        int limit = NewsRequests.limit(parameters);
        Optional<FeedCursor> cursor = FeedCursor.of(parameters);
        return keyOf(parameters.single("topic", ""))
                .flatMap(key -> cursor.map(at -> laterPage(at, limit))
                        .orElseGet(() -> firstPage(key, limit))
                        .flatMap(answer -> answer.send(
                                request,
                                response.header(NewsResponses.CACHE_TAG, NewsResponses.cacheTags(key.toString())))));
    }

    private Mono<Listings.ListingKey> keyOf(String topic) {
        if (topic.isEmpty()) {
            return Mono.just(Listings.ListingKey.TOP);
        }
        return Mono.fromFuture(directory.topics()).map(topics -> {
            String slug = topics.names().containsKey(topic) ? topic : Topic.slugOf(topic);
            if (!topics.names().containsKey(slug)) {
                throw Problem.badRequest("topic must be a slug from /v1/topics.");
            }
            return Listings.ListingKey.topic(slug);
        });
    }

    private Mono<CachedAnswer> firstPage(Listings.ListingKey key, int limit) {
        return Mono.fromFuture(listings.get(key))
                .map(list -> pages.get(
                        new PageKey(new FeedCursor(false, list.version(), 0), limit, list.builtMillis()),
                        absent -> CachedAnswer.json(first(list, limit))));
    }

    private Mono<CachedAnswer> laterPage(FeedCursor cursor, int limit) {
        PageKey key = new PageKey(cursor, limit, 0);
        CachedAnswer known = pages.getIfPresent(key);
        return known != null
                ? Mono.just(known)
                : workers.call(() -> pages.get(key, absent -> CachedAnswer.json(later(cursor, limit))));
    }

    /** A page of the top stories, for a route that adds to it or must not be cached. */
    public Mono<ObjectNode> top(Optional<FeedCursor> cursor, int limit) {
        return cursor.filter(at -> !at.personal())
                .map(at -> workers.call(() -> later(at, limit)))
                .orElseGet(() ->
                        Mono.fromFuture(listings.get(Listings.ListingKey.TOP)).map(list -> first(list, limit)));
    }

    private static ObjectNode first(Listings.Ranked list, int limit) {
        return page(new FeedCursor(false, list.version(), 0), list.folded(), limit);
    }

    private ObjectNode later(FeedCursor cursor, int limit) {
        try {
            FeedOrder order = listings.order(cursor.version()).orElseThrow(FeedCursor::expired);
            return page(cursor, order.gather(cards.inOrder(order.stories())), limit);
        } catch (SharedStore.DownException e) {
            throw Problem.unavailable(
                    "cursor cannot be looked up while Redis is down. The first page still works.",
                    Duration.ofSeconds(2));
        }
    }

    private static ObjectNode page(FeedCursor cursor, List<Optional<Card>> order, int limit) {
        return cursor.page(
                order.stream()
                        .map(place -> place.<Supplier<ObjectNode>>map(card -> () -> NewsResponses.story(card)))
                        .toList(),
                limit);
    }
}
