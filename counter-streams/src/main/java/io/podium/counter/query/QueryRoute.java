package io.podium.counter.query;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.count.VideoCounts;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.CountsQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.platform.counts.Answers;
import io.podium.platform.counts.RemoteVideoCounts;
import io.podium.platform.web.BearerToken;
import io.podium.platform.web.Problem;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The server's side of {@link RemoteVideoCounts}. Spring limits the body to 256 KiB; the largest query is 52 KiB. */
public final class QueryRoute {
    private QueryRoute() {}

    public static RouterFunction<ServerResponse> of(CounterQueries queries, String secret) {
        return RouterFunctions.route()
                .POST(
                        RemoteVideoCounts.PATH,
                        request -> request.bodyToMono(byte[].class)
                                .defaultIfEmpty(new byte[0])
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
                case COUNTS -> counts(target, query.getCounts());
                case PROGRESS -> target.progress().thenApply(Answers::ofProgress);
                case QUESTION_NOT_SET -> throw Problem.badRequest("The query asks nothing that this counter knows.");
            };
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw Problem.badRequest("The body is not a valid Query.");
        }
    }

    private static CompletableFuture<Answer> counts(VideoCounts target, CountsQuestion question) {
        if (question.getVideoIdsCount() > VideoCounts.MAX_VIDEOS) {
            throw Problem.badRequest("A query names at most " + VideoCounts.MAX_VIDEOS + " videos.");
        }
        List<VideoId> videos =
                question.getVideoIdsList().stream().map(VideoId::ofUtf8).toList();
        return target.counts(videos, Country.ofNumber(question.getCountry())).thenApply(Answers::ofCounts);
    }
}
