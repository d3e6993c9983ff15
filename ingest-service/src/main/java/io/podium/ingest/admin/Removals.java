package io.podium.ingest.admin;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.log.Commands;
import io.podium.core.log.VoidId;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.Series;
import io.podium.core.proto.QueriesProto.SeriesQuestion;
import io.podium.core.proto.QueriesProto.VoidsQuestion;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Voids, undos and erasures, and the previews of what they would take. */
record Removals(AdminWrites writes, CounterLink link, Clock clock) {
    static final String DRY_RUN = "dryRun";

    record VoidPreviewJson(long views, Instant from, Instant to) {}

    Mono<ServerResponse> voidViews(ServerRequest request) {
        return writes.single(request, body -> {
            VideoId video = Parameters.videoInPath(request, 1);
            VoidSpan span = AdminBodies.voidSpan(body, clock.millis());
            Command.Builder command = Commands.on(video).setVoidSpan(span);
            Commands.check(command.build());
            if (isDryRun(request)) {
                return ask(
                                video,
                                SeriesQuestion.newBuilder()
                                        .setSplit(SeriesQuestion.Split.VOIDABLE)
                                        .setStart(span.getFromMillis())
                                        .setEnd(span.getToMillis())
                                        .setCountry(span.getCountry()))
                        .flatMap(series -> Routes.uncached(
                                HttpStatus.OK,
                                new VoidPreviewJson(
                                        viewsAt(0, series),
                                        Instant.ofEpochMilli(series.getFromMillis()),
                                        Instant.ofEpochMilli(series.getUntilMillis()))));
            }
            VoidId id = VoidId.of(video, span);
            String rest = " from %s to %s (%s) as %s"
                    .formatted(
                            Instant.ofEpochMilli(span.getFromMillis()),
                            Instant.ofEpochMilli(span.getToMillis()),
                            Country.ofNumber(span.getCountry()),
                            id);
            return writes.append("void the views of", command, rest)
                    .then(Routes.uncached(HttpStatus.ACCEPTED, Map.of("voidId", id.toString())));
        });
    }

    Mono<ServerResponse> erase(ServerRequest request) {
        return writes.single(request, body -> {
            VideoId video = Parameters.videoInPath(request, 1);
            RequestBodies.object(body);
            return isDryRun(request)
                    ? ask(video, SeriesQuestion.newBuilder().setSplit(SeriesQuestion.Split.COUNTRY_AND_WINDOW))
                            .flatMap(series -> Routes.uncached(
                                    HttpStatus.OK, Map.of("views", viewsAt(Window.ALL.number(), series))))
                    : writes.append("erase", Commands.on(video).setErased(true), "")
                            .then(AdminWrites.accepted());
        });
    }

    /** With no link to the counter the undo is logged unchecked. The counter passes over one that cannot be done. */
    Mono<ServerResponse> undo(ServerRequest request) {
        return writes.single(request, body -> {
            RequestBodies.object(body);
            VoidId id = VoidId.parse(request.pathVariable("voidId")).orElseThrow(Removals::noSuchVoid);
            return (link.isSet() ? requireUndoable(id) : Mono.<Void>empty())
                    .then(Mono.defer(() -> writes.append(
                            "undo a void of", Commands.on(id.video()).setUndo(id.number()), ": " + id)))
                    .then(AdminWrites.accepted());
        });
    }

    private Mono<Void> requireUndoable(VoidId id) {
        VoidsQuestion.Builder question = VoidsQuestion.newBuilder()
                .setVideoId(id.video().toByteString())
                .setNumber(id.number())
                .setAppliedPastMillis(clock.millis());
        return link.await(Query.newBuilder().setVoids(question))
                .doOnNext(answer -> {
                    VoidRecord record = answer.getVoidsList().stream().findAny().orElseThrow(Removals::noSuchVoid);
                    if (record.getUndoneAtMillis() == 0
                            && record.getAtMillis() < clock.millis() - Commands.UNDO_PERIOD.toMillis()) {
                        throw new Problem(
                                HttpStatus.CONFLICT,
                                "A void can be undone for " + Commands.UNDO_PERIOD.toDays()
                                        + " days, and this one is older.");
                    }
                })
                .then();
    }

    private static Problem noSuchVoid() {
        return new Problem(HttpStatus.NOT_FOUND, "There is no such void. GET /v1/admin/voids lists them.");
    }

    /** Anything but a plain true or false is refused, since guessing wrong would really write. */
    private static boolean isDryRun(ServerRequest request) {
        String value = new Parameters(request).single(DRY_RUN, "false");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw Problem.badRequest(DRY_RUN + " must be true or false.");
        }
        return value.equalsIgnoreCase("true");
    }

    /** The answer holds every view that was acknowledged before the question. */
    private Mono<Series> ask(VideoId video, SeriesQuestion.Builder question) {
        return link.await(Query.newBuilder()
                        .setSeries(question.setVideoId(video.toByteString()).setAppliedPastMillis(clock.millis())))
                .map(Answer::getSeries);
    }

    private static long viewsAt(int key, Series series) {
        int place = series.getKeysList().indexOf(key);
        return place < 0 ? 0 : series.getViews(place);
    }
}
