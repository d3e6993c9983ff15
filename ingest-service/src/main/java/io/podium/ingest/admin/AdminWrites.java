package io.podium.ingest.admin;

import io.podium.core.log.Commands;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.platform.viewlog.AdminLog;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.CacheControl;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Takes admin requests within limits, waits until Kafka has what they log, and says in the log what was done. */
final class AdminWrites {
    static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    private static final Logger LOG = LoggerFactory.getLogger(AdminWrites.class);
    private static final JsonMapper LOG_TEXT =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final int MAX_JSON_BYTES = 128 << 10;
    private static final int MAX_BATCH_BYTES = 1 << 20;
    private static final int MAX_WRITES_IN_FLIGHT = 256;
    private static final int MAX_BATCHES_IN_FLIGHT = 8;

    private final AdminLog log;

    // Apart, so that imports cannot keep a moderator waiting.
    private final Semaphore writes = new Semaphore(MAX_WRITES_IN_FLIGHT);
    private final Semaphore batches = new Semaphore(MAX_BATCHES_IN_FLIGHT);

    AdminWrites(AdminLog log) {
        this.log = log;
    }

    /** For a request with a JSON body. The handler may block, and refuses with an {@link IllegalArgumentException}. */
    Mono<ServerResponse> single(ServerRequest request, Function<byte[], Mono<ServerResponse>> handler) {
        return take(request, writes, MAX_JSON_BYTES, handler);
    }

    /** The same for a part of an import or of a restore. */
    Mono<ServerResponse> batch(ServerRequest request, Function<byte[], Mono<ServerResponse>> handler) {
        return take(request, batches, MAX_BATCH_BYTES, handler);
    }

    private static Mono<ServerResponse> take(
            ServerRequest request, Semaphore inFlight, int maxBytes, Function<byte[], Mono<ServerResponse>> handler) {
        if (!inFlight.tryAcquire()) {
            return Problem.unavailable("Too many admin requests are in flight. Send it again.", RETRY_AFTER)
                    .toResponse();
        }
        return RequestBodies.bytes(request, maxBytes)
                // Checking a batch takes too long for an event loop that players share.
                .publishOn(Schedulers.boundedElastic())
                .flatMap(handler)
                .onErrorMap(IllegalArgumentException.class, broken -> Problem.badRequest(broken.getMessage() + "."))
                .doFinally(signal -> inFlight.release());
    }

    /** Checks the command and logs it. The action is what comes before and after the video's id in the log's line. */
    Mono<Void> append(String verb, Command.Builder builder, String rest) {
        Command command = builder.build();
        String video = LOG_TEXT.writeValueAsString(Commands.check(command).toString());
        return acknowledged(verb + " " + video + rest, log.append(List.of(command), List.of()));
    }

    Mono<Void> append(ViewBatches.Batch batch) {
        return acknowledged(
                "import " + batch.commands().size() + " changes and "
                        + batch.imported().size() + " views",
                log.append(batch.commands(), batch.imported()));
    }

    Mono<Void> append(BackupChunk chunk) {
        return acknowledged("restore chunk " + chunk.getSequence(), log.restore(chunk));
    }

    /** The log line does not depend on the caller staying for the answer. */
    private static Mono<Void> acknowledged(String action, CompletableFuture<Void> appended) {
        CompletableFuture<Void> logged = appended.handle((done, failure) -> {
            if (failure != null) {
                LOG.warn("Admin, not acknowledged: {}: {}", action, failure.toString());
                throw Problem.unavailable(
                        "Kafka did not acknowledge the change, which may still take effect. Send it again.",
                        RETRY_AFTER);
            }
            LOG.info("Admin: {}", action);
            return null;
        });
        return Mono.fromFuture(logged, true);
    }

    static Mono<ServerResponse> accepted() {
        return ServerResponse.accepted().cacheControl(CacheControl.noStore()).build();
    }
}
