package io.podium.news.api.admin;

import static java.util.stream.Collectors.toSet;

import io.podium.news.api.feed.Feeds;
import io.podium.news.api.feed.StoryCards;
import io.podium.news.api.http.FeedCursor;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.StoryEditTable;
import io.podium.news.common.story.StoryEdit;
import io.podium.news.common.text.Ids;
import io.podium.news.common.web.Workers;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** {@code /v1/admin/stories}. Merges and splits are checked here, and carried out by the clusterer. */
public record AdminStories(Database database, StoryCards cards, Feeds feeds, Workers workers) {
    private static final Logger LOG = LoggerFactory.getLogger(AdminStories.class);
    private static final int MAX_SPLIT_OFF = 5000;

    public Mono<ServerResponse> list(ServerRequest request) {
        return feeds.top(FeedCursor.of(new Parameters(request)), NewsRequests.limit(new Parameters(request)))
                .flatMap(page -> NewsResponses.confidential(HttpStatus.OK, page));
    }

    public Mono<ServerResponse> merge(ServerRequest request) {
        return submit(request, "into", (story, body) -> {
            long into = Ids.parse(NewsRequests.text(body, "into"))
                    .flatMap(cards::fresh)
                    .orElseThrow(() -> Problem.badRequest("into must be the id of a story."))
                    .getId();
            if (into == story) {
                throw Problem.badRequest("into must be another story. Both ids stand for " + Ids.format(story) + ".");
            }
            return new StoryEdit(story, into, List.of());
        });
    }

    public Mono<ServerResponse> split(ServerRequest request) {
        return submit(request, "articles", (story, body) -> {
            List<String> named = NewsRequests.texts(body, "articles", MAX_SPLIT_OFF);
            Set<String> all = database.articles().idsIn(story, false).stream()
                    .map(Ids::format)
                    .collect(toSet());
            if (named.isEmpty() || named.size() >= all.size() || !all.containsAll(named)) {
                throw Problem.badRequest("articles must be the ids of some of the story's articles, but not of all.");
            }
            return new StoryEdit(
                    story,
                    null,
                    named.stream().map(id -> Ids.parse(id).orElseThrow()).toList());
        });
    }

    private Mono<ServerResponse> submit(
            ServerRequest request, String field, BiFunction<Long, JsonNode, StoryEdit> reader) {
        long id = NewsRequests.id(request, "story");
        return NewsRequests.only(request, field)
                .flatMap(body -> workers.call(() -> {
                    StoryEdit edit = reader.apply(
                            cards.fresh(id)
                                    .orElseThrow(() -> NewsRequests.noSuch("story"))
                                    .getId(),
                            body);
                    if (!database.storyEdits().submit(edit)) {
                        throw Problem.unavailable(
                                StoryEditTable.MAX_WAITING + " edits already wait for the stories service.",
                                Duration.ofSeconds(10));
                    }
                    LOG.info(
                            "Story {} is to be {}",
                            Ids.format(edit.story()),
                            edit.mergeInto() == null ? "split" : "merged into " + Ids.format(edit.mergeInto()));
                    return edit;
                }))
                .flatMap(edit -> NewsResponses.confidential(HttpStatus.ACCEPTED).build());
    }
}
