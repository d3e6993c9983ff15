package io.podium.api.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.api.details.DetailsJson;
import io.podium.core.Country;
import io.podium.core.count.VideoCounts;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers {@code /v1/admin/hidden} and {@code /v1/admin/export} a page at a time. The cursor holds all of a walk's state. */
public final class AdminAnswers {
    private static final Logger LOG = LoggerFactory.getLogger(AdminAnswers.class);
    private static final int ENOUGH_VIDEOS = 1000;
    private static final int ENOUGH_BYTES = 256 << 10;

    record PageJson(List<VideoJson> videos, @Nullable String next) {}

    record VideoJson(
            String videoId,
            boolean hidden,
            List<TotalJson> totals,
            @JsonUnwrapped DetailsJson details) {}

    record TotalJson(@Nullable String country, long views) {}

    private final VideoCounts counter;
    private final Clock clock;

    public AdminAnswers(VideoCounts counter, Clock clock) {
        this.counter = counter;
        this.clock = clock;
    }

    public Mono<ServerResponse> hidden(ServerRequest request) {
        return page(decode(new Parameters(request).cursor()).toBuilder()
                .setHiddenOnly(true)
                .build());
    }

    /** The first page only fixes the instant that the counter must pass. Were it to wait, each retry would fix a later one. */
    public Mono<ServerResponse> export(ServerRequest request) {
        String cursor = new Parameters(request).cursor();
        if (!cursor.isEmpty()) {
            return page(decode(cursor).toBuilder().setHiddenOnly(false).build());
        }
        LOG.info("Admin: began an export");
        return respond(ScanPage.newBuilder()
                .setNext(ScanQuestion.newBuilder().setAppliedPastMillis(clock.millis()))
                .build());
    }

    private Mono<ServerResponse> page(ScanQuestion question) {
        return Mono.fromFuture(() -> counter.scan(question).thenCompose(this::fill), true)
                .onErrorMap(failure -> Problem.unavailable(
                        "The counter is unreachable, or has not yet applied everything from before the first page.",
                        Duration.ofSeconds(1)))
                .flatMap(AdminAnswers::respond);
    }

    /** Goes on into the next partitions, so that a short list is one page. */
    private CompletableFuture<ScanPage> fill(ScanPage page) {
        if (!page.hasNext() || page.getVideosCount() >= ENOUGH_VIDEOS || page.getSerializedSize() >= ENOUGH_BYTES) {
            return CompletableFuture.completedFuture(page);
        }
        return counter.scan(page.getNext())
                .thenCompose(more ->
                        fill(page.toBuilder().clearNext().mergeFrom(more).build()));
    }

    private static Mono<ServerResponse> respond(ScanPage page) {
        PageJson json = new PageJson(
                page.getVideosList().stream().map(AdminAnswers::toJson).toList(),
                page.hasNext()
                        ? Base64.getUrlEncoder()
                                .withoutPadding()
                                .encodeToString(page.getNext().toByteArray())
                        : null);
        return Routes.uncached(HttpStatus.OK, json);
    }

    private static VideoJson toJson(ScannedVideo video) {
        List<TotalJson> totals = video.getTotalsList().stream()
                .map(total -> {
                    Country country = Country.ofNumber(total.getCountry());
                    return new TotalJson(country.isWorld() ? null : country.code(), total.getViews());
                })
                .toList();
        return new VideoJson(
                video.getVideoId().toStringUtf8(), video.getHidden(), totals, DetailsJson.of(video.getDetails()));
    }

    private static ScanQuestion decode(String cursor) {
        try {
            return ScanQuestion.parseFrom(Base64.getUrlDecoder().decode(cursor));
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw Problem.badRequest("cursor must be the value of next in the previous page.");
        }
    }
}
