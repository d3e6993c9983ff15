package io.podium.counter.query;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.WantedList;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.platform.counts.LinkAnswers;
import io.podium.platform.counts.RemoteVideoCounts;
import io.podium.platform.web.BearerToken;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The server's side of {@link RemoteVideoCounts}. */
public final class QueryRoute {
    /** The largest query, about 1,000 views of the longest ids, is about 530 KiB. */
    private static final int MAX_BODY_BYTES = 576 << 10;

    private QueryRoute() {}

    public static RouterFunction<ServerResponse> of(CounterQueries queries, String secret) {
        return RouterFunctions.route()
                .POST(
                        RemoteVideoCounts.PATH,
                        request -> RequestBodies.bytes(request, MAX_BODY_BYTES)
                                .flatMap(body -> Mono.fromFuture(answer(queries, body))
                                        .onErrorMap(failure -> Problem.unavailable(
                                                "The partition's owner is starting or unreachable.",
                                                Duration.ofSeconds(1))))
                                .flatMap(answer -> ServerResponse.ok()
                                        .contentType(MediaType.APPLICATION_OCTET_STREAM)
                                        .bodyValue(answer.toByteArray())))
                .filter(new BearerToken(secret, "podium.counter-link.secret"))
                .build();
    }

    private static CompletableFuture<Answer> answer(CounterQueries queries, byte[] body) {
        try {
            Query query = Query.parseFrom(body);
            VideoCounts target = query.getLocalOnly() ? queries.local() : queries;
            return switch (query.getQuestionCase()) {
                case COUNTS ->
                    target.counts(
                                    videos(query.getCounts().getVideoIdsList(), VideoCounts.MAX_VIDEOS),
                                    Country.ofNumber(query.getCounts().getCountry()))
                            .thenApply(LinkAnswers::ofCounts);
                case DETAILS ->
                    target.details(videos(query.getDetails().getVideoIdsList(), VideoCounts.MAX_DETAILS))
                            .thenApply(details ->
                                    Answer.newBuilder().addAllDetails(details).build());
                case SCAN ->
                    target.scan(query.getScan())
                            .thenApply(page -> Answer.newBuilder().setPage(page).build());
                case IMPORTED ->
                    target.imported(ViewBatches.parse(query.getImported().toByteArray())
                                    .imported())
                            .thenApply(known ->
                                    Answer.newBuilder().addAllImported(known).build());
                case LIST ->
                    target.list(
                                    WantedList.fromProto(query.getList().getList()),
                                    query.getList().getInUse())
                            .thenApply(LinkAnswers::ofReply);
                case SHARE ->
                    target.share(
                                    WantedList.fromProto(query.getShare().getList()),
                                    query.getShare().getPartition())
                            .thenApply(LinkAnswers::ofLists);
                case PROGRESS -> target.progress().thenApply(LinkAnswers::ofProgress);
                case CHARTS, SERIES, VOIDS, ZONE, BACKUP -> target.ask(query);
                case QUESTION_NOT_SET -> throw Problem.badRequest("The query asks nothing that this counter knows.");
            };
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw Problem.badRequest("The body is not a valid Query.");
        }
    }

    private static List<VideoId> videos(List<ByteString> ids, int most) {
        if (ids.size() > most) {
            throw Problem.badRequest("This query names at most " + most + " videos.");
        }
        return ids.stream().map(VideoId::ofUtf8).toList();
    }
}
