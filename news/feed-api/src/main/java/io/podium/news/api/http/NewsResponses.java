package io.podium.news.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.news.common.db.ArticleTable.ListedArticle;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.text.Ids;
import io.podium.platform.web.CachedAnswer;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The forms in which the news routes answer. */
public final class NewsResponses {
    public static final String CACHE_TAG = "Cache-Tag";

    private NewsResponses() {}

    public static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }

    public static ObjectNode story(Card card) {
        ObjectNode story = facts(card);
        story.putArray("topics")
                .add(card.getTopic())
                .addAll(card.getOtherTopicsList().stream()
                        .map(story::stringNode)
                        .toList());
        story.putArray("related")
                .addAll(card.getRelatedList().stream().map(NewsResponses::story).toList());
        return story;
    }

    private static ObjectNode facts(Card card) {
        return object().put("id", Ids.format(card.getId()))
                .put("title", card.getTitle())
                .put("summary", card.getSummary())
                .put("imageUrl", orNull(card.getImageUrl()))
                .put("topic", card.getTopic())
                .put("publishedAt", time(card.getPublishedMillis()))
                .put("articleId", Ids.format(card.getArticle()))
                .put("articleCount", card.getArticleCount())
                .put("sourceCount", card.getSourceCount())
                .put("source", card.getSourceName())
                .put("sourceId", Ids.format(card.getSource()));
    }

    public static ObjectNode page(String name, Stream<ObjectNode> entries, @Nullable String nextCursor) {
        ObjectNode page = object();
        page.putArray(name).addAll(entries.toList());
        return page.put("nextCursor", nextCursor);
    }

    public static String time(long millis) {
        return Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    public static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    /** An answer that anyone may cache, with the tags by which a CDN can purge it. */
    public static Mono<ServerResponse> shared(ServerRequest request, CachedAnswer answer, String tag) {
        request.exchange().getResponse().getHeaders().set(CACHE_TAG, cacheTags(tag));
        return answer.response();
    }

    public static String cacheTags(String tag) {
        return "news,news-" + URLEncoder.encode(tag, UTF_8);
    }

    /** An answer for one caller, which nothing may keep. */
    public static Mono<ServerResponse> confidential(HttpStatus status, Object document) {
        return confidential(status)
                .contentType(MediaType.APPLICATION_JSON)
                .bodyValue(JsonMapper.shared().writeValueAsBytes(document));
    }

    public static ServerResponse.BodyBuilder confidential(HttpStatus status) {
        return ServerResponse.status(status).header(HttpHeaders.CACHE_CONTROL, "private, no-store");
    }

    public static ObjectNode article(ListedArticle listed) {
        NewsProto.Article article = listed.article();
        return object().put("id", Ids.format(article.getId()))
                .put("title", article.getTitle())
                .put("summary", article.getSummary())
                .put("url", article.getUrl())
                .put("imageUrl", orNull(article.getImageUrl()))
                .put("source", listed.sourceName())
                .put("sourceId", Ids.format(article.getSource()))
                .put("storyId", Ids.format(listed.story()))
                .put("publishedAt", time(article.getPublishedMillis()));
    }
}
