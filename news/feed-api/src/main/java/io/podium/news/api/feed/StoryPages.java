package io.podium.news.api.feed;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.api.share.GuardedDatabase;
import io.podium.news.common.db.ArticleTable.ArticleLink;
import io.podium.news.common.db.ArticleTable.ListedArticle;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.text.Ids;
import io.podium.news.common.web.Workers;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code GET /v1/stories/{id}}, and {@code GET /v1/stories} for several at once. */
public final class StoryPages {
    private static final int MAX_ARTICLES = 1000;
    private static final long CACHED_BYTES = 32 << 20;

    private record CachedPage(CachedAnswer answer, long story, long atMillis) {}

    private final GuardedDatabase queries;
    private final StoryCards cards;
    private final ArticleLinks links;
    private final Workers workers;
    private final Clock clock;
    private final Cache<Long, CachedPage> pages = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Long id, CachedPage page) -> page.answer().length())
            .build();

    public StoryPages(GuardedDatabase queries, StoryCards cards, ArticleLinks links, Workers workers, Clock clock) {
        this.queries = queries;
        this.cards = cards;
        this.links = links;
        this.workers = workers;
        this.clock = clock;
    }

    public Mono<ServerResponse> story(ServerRequest request) {
        long id = NewsRequests.id(request, "story");
        Optional<CachedPage> last = Optional.ofNullable(pages.getIfPresent(id));
        return Mono.justOrEmpty(
                        last.filter(page -> clock.millis() - page.atMillis() < RefreshingCache.FRESH.toMillis()))
                .switchIfEmpty(workers.call(() -> load(id)))
                .onErrorResume(
                        Problem.class,
                        problem -> last.isPresent() && problem.status().is5xxServerError()
                                ? Mono.just(last.get())
                                : Mono.error(problem))
                .flatMap(page -> NewsResponses.shared(request, page.answer(), "story-" + Ids.format(page.story())));
    }

    /** By this, a page that has been left open finds out which of its stories have changed or gone. */
    public Mono<ServerResponse> several(ServerRequest request) {
        String[] written = new Parameters(request).single("ids", "").split(",", -1);
        List<Long> ids =
                Arrays.stream(written).flatMap(id -> Ids.parse(id).stream()).toList();
        if (ids.size() != written.length || ids.size() > NewsRequests.MAX_LIMIT) {
            throw Problem.badRequest(
                    "ids must be 1 to " + NewsRequests.MAX_LIMIT + " ids of stories, with commas between them.");
        }
        return workers.call(() -> cards.current(ids)).flatMap(found -> {
            ObjectNode document = NewsResponses.object();
            document.putArray("stories")
                    .addAll(ids.stream()
                            .distinct()
                            .flatMap(id -> Stream.ofNullable(found.get(id))
                                    .map(card -> NewsResponses.story(card).put("askedId", Ids.format(id))))
                            .toList());
            return NewsResponses.confidential(HttpStatus.OK, document);
        });
    }

    private CachedPage load(long id) {
        long startMillis = clock.millis();
        Optional<NewsProto.Card> found = cards.fresh(id);
        if (found.isEmpty()) {
            pages.invalidate(id);
            throw NewsRequests.noSuch("story");
        }
        long story = found.get().getId();
        ObjectNode document = NewsResponses.story(found.get().toBuilder()
                .addAllRelated(cards.inOrder(found.get().getRelatedIdsList()).stream()
                        .flatMap(Optional::stream)
                        .filter(other -> other.getId() != story)
                        .toList())
                .build());
        ArrayNode articles = document.putArray("articles");
        for (ListedArticle listed : queries.run(database -> database.articles().in(story, MAX_ARTICLES))) {
            NewsProto.Article article = listed.article();
            links.remember(article.getId(), new ArticleLink(story, article.getUrl(), article.getImageUrl()));
            articles.add(NewsResponses.article(listed));
        }
        CachedPage page = new CachedPage(CachedAnswer.json(document), story, startMillis);
        pages.put(id, page);
        return page;
    }
}
