package io.podium.platform.admin;

import io.podium.core.Country;
import io.podium.core.log.VoidId;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.VoidsQuestion;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers {@code GET /v1/admin/voids}. The first page waits for the counter to reach the present, so it has the latest. */
record VoidList(CounterLink link, Clock clock) implements HandlerFunction<ServerResponse> {
    record VoidsJson(List<VoidJson> voids, @Nullable String next) {}

    record VoidJson(
            String voidId,
            String videoId,
            Instant from,
            Instant to,
            @Nullable String country,
            long views,
            Instant at,
            boolean undone) {}

    @Override
    public Mono<ServerResponse> handle(ServerRequest request) {
        return link.await(Query.newBuilder().setVoids(question(new Parameters(request))))
                .flatMap(answer -> {
                    VoidRecord last = answer.getMore() ? answer.getVoids(answer.getVoidsCount() - 1) : null;
                    return Routes.uncached(
                            HttpStatus.OK,
                            new VoidsJson(
                                    answer.getVoidsList().stream()
                                            .map(VoidList::toJson)
                                            .toList(),
                                    last == null
                                            ? null
                                            : last.getAtMillis() + "_"
                                                    + VoidId.of(last).number()));
                });
    }

    private VoidsQuestion.Builder question(Parameters parameters) {
        VoidsQuestion.Builder question = VoidsQuestion.newBuilder();
        String video = parameters.single("videoId", "");
        if (!video.isEmpty()) {
            question.setVideoId(Parameters.video(video).toByteString());
        }
        if (parameters.cursor().isEmpty()) {
            return question.setAppliedPastMillis(clock.millis());
        }
        try {
            String[] parts = parameters.cursor().split("_", 2);
            return question.setBeforeMillis(Long.parseLong(parts[0]))
                    .setBeforeNumber(Long.parseLong(parts.length > 1 ? parts[1] : ""));
        } catch (NumberFormatException e) {
            throw Problem.badRequest("cursor must be the value of next in the previous page.");
        }
    }

    private static VoidJson toJson(VoidRecord record) {
        Country country = Country.ofNumber(record.getSpan().getCountry());
        return new VoidJson(
                VoidId.of(record).toString(),
                record.getVideoId().toStringUtf8(),
                Instant.ofEpochMilli(record.getFromMillis()),
                Instant.ofEpochMilli(record.getToMillis()),
                country.isWorld() ? null : country.code(),
                record.getViews(),
                Instant.ofEpochMilli(record.getAtMillis()),
                record.getUndoneAtMillis() != 0);
    }
}
