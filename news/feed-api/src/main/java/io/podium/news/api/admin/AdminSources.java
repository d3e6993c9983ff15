package io.podium.news.api.admin;

import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.Ids;
import io.podium.news.common.web.Workers;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /v1/admin/sources}. */
public record AdminSources(SourceTable sources, Workers workers) {
    private static final Logger LOG = LoggerFactory.getLogger(AdminSources.class);
    private static final int PAGE = 1000;

    public Mono<ServerResponse> list(ServerRequest request) {
        String cursor = new Parameters(request).cursor();
        long after = cursor.isEmpty()
                ? -1
                : Ids.parse(cursor)
                        .orElseThrow(() -> Problem.badRequest("cursor must be the nextCursor of the page before."));
        int limit = NewsRequests.number(new Parameters(request), "limit", PAGE, PAGE);
        return workers.call(() -> sources.after(after, limit))
                .flatMap(page -> NewsResponses.confidential(
                        HttpStatus.OK,
                        NewsResponses.page(
                                "sources",
                                page.stream().map(AdminSources::json),
                                page.size() < limit
                                        ? null
                                        : Ids.format(
                                                page.get(limit - 1).source().id()))));
    }

    private static ObjectNode json(SourceTable.SourceStatus entry) {
        Source source = entry.source();
        return NewsResponses.object()
                .put("id", Ids.format(source.id()))
                .put("url", source.url().toString())
                .put("name", entry.shownName())
                .put("givenName", NewsResponses.orNull(source.name()))
                .put("publisher", NewsResponses.orNull(source.publisher()))
                .put("topic", source.topic().slug())
                .put("topicName", source.topic().name())
                .put("country", NewsResponses.orNull(source.country().code()))
                .put("zone", source.zone().getId())
                .put(
                        "lastSuccessAt",
                        entry.lastSuccess() == null
                                ? null
                                : NewsResponses.time(entry.lastSuccess().toEpochMilli()))
                .put("nextFetchAt", NewsResponses.time(entry.nextFetch().toEpochMilli()))
                .put("failures", entry.failures())
                .put("error", NewsResponses.orNull(entry.error()));
    }

    public Mono<ServerResponse> add(ServerRequest request) {
        return NewsRequests.only(request, "url", "name", "topic", "country", "zone", "publisher")
                .map(body -> Source.of(
                                NewsRequests.text(body, "url"),
                                NewsRequests.text(body, "name"),
                                NewsRequests.text(body, "topic"),
                                NewsRequests.text(body, "country"),
                                NewsRequests.text(body, "zone"))
                        .publishedBy(NewsRequests.text(body, "publisher")))
                .flatMap(source -> workers.call(() -> {
                    sources.put(List.of(source), true);
                    LOG.info("Source {} was added or changed", Ids.format(source.id()));
                    return Map.of("id", Ids.format(source.id()));
                }))
                .onErrorMap(
                        IllegalArgumentException.class,
                        e -> Problem.badRequest("The source was not added: " + e.getMessage() + "."))
                .flatMap(added -> NewsResponses.confidential(HttpStatus.ACCEPTED, added));
    }

    public Mono<ServerResponse> remove(ServerRequest request) {
        long id = NewsRequests.id(request, "source");
        return NewsRequests.only(request)
                .then(workers.call(() -> sources.remove(id)))
                .flatMap(existed -> {
                    if (!existed) {
                        throw NewsRequests.noSuch("source");
                    }
                    LOG.info("Source {} was removed", Ids.format(id));
                    return NewsResponses.confidential(HttpStatus.ACCEPTED).build();
                });
    }
}
