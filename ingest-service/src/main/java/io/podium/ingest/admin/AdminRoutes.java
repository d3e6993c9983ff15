package io.podium.ingest.admin;

import io.podium.core.Country;
import io.podium.core.View;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.log.Commands;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.ingest.admit.RuleSettings;
import io.podium.platform.viewlog.AdminLog;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Turns each admin request into commands, answers 202 once Kafka has them, and logs what was done. */
public final class AdminRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(AdminRoutes.class);
    private static final JsonMapper LOG_TEXT =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final String VIDEO = "/v1/admin/videos/{id}";
    private static final String IMPORT = "/v1/admin/import";
    private static final int MAX_JSON_BYTES = 128 << 10;
    private static final int MAX_IMPORT_BYTES = 1 << 20;
    private static final int MAX_WRITES_IN_FLIGHT = 256;
    private static final int MAX_IMPORTS_IN_FLIGHT = 8;
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    /** @param action what to log, with users' text escaped */
    private record Write(String action, List<Command> commands, List<View> imported) {}

    private final AdminLog log;
    private final RuleSettings rules;
    private final Clock clock;
    // Apart, so that imports cannot keep a moderator waiting.
    private final Semaphore writes = new Semaphore(MAX_WRITES_IN_FLIGHT);
    private final Semaphore imports = new Semaphore(MAX_IMPORTS_IN_FLIGHT);

    public AdminRoutes(AdminLog log, RuleSettings rules, Clock clock) {
        this.log = log;
        this.rules = rules;
        this.clock = clock;
    }

    public RouterFunction<ServerResponse> guardedBy(AdminSettings settings) {
        return RouterFunctions.route()
                .PUT(
                        VIDEO,
                        command(
                                "set the details of",
                                0,
                                (command, body) -> AdminBodies.details(body).into(command)))
                .DELETE(VIDEO, command("erase the details of", 0, withoutFields(DetailsEdit.ERASE::into)))
                .PUT(VIDEO + "/hidden", command("hide", 1, withoutFields(command -> command.setHidden(true))))
                .DELETE(VIDEO + "/hidden", command("unhide", 1, withoutFields(command -> command.setHidden(false))))
                .POST(
                        VIDEO + "/void",
                        command(
                                "void the views of",
                                1,
                                (command, body) -> command.setVoidSpan(AdminBodies.voidSpan(body, clock.millis()))))
                .POST(IMPORT, request -> write(request, imports, MAX_IMPORT_BYTES, AdminRoutes::importOf))
                .GET(
                        IMPORT,
                        request ->
                                json(Map.of("minWatchedSec", rules.minWatched().toMillis() / 1000.0)))
                .route(
                        RequestPredicates.path(VIDEO).or(RequestPredicates.path(VIDEO + "/hidden")),
                        allowOnly("PUT", "DELETE"))
                .route(RequestPredicates.path(VIDEO + "/void"), allowOnly("POST"))
                .route(RequestPredicates.path(IMPORT), allowOnly("GET", "POST"))
                .filter(settings.guard())
                .build();
    }

    private static HandlerFunction<ServerResponse> allowOnly(String... methods) {
        return request -> Problem.methodNotAllowed(List.of(methods)).toResponse();
    }

    private HandlerFunction<ServerResponse> command(
            String verb, int segmentsAfterId, BiConsumer<Command.Builder, byte[]> change) {
        return request -> write(request, writes, MAX_JSON_BYTES, body -> {
            Command.Builder builder = Commands.on(Parameters.videoInPath(request, segmentsAfterId));
            change.accept(builder, body);
            Command command = builder.build();
            String video = LOG_TEXT.writeValueAsString(Commands.check(command).toString());
            return new Write(verb + " " + video + spanOf(command), List.of(command), List.of());
        });
    }

    private static BiConsumer<Command.Builder, byte[]> withoutFields(Consumer<Command.Builder> change) {
        return (command, body) -> {
            RequestBodies.object(body);
            change.accept(command);
        };
    }

    private static String spanOf(Command command) {
        VoidSpan span = command.getVoidSpan();
        return command.hasVoidSpan()
                ? " from %s to %s (%s)"
                        .formatted(
                                Instant.ofEpochMilli(span.getFromMillis()),
                                Instant.ofEpochMilli(span.getToMillis()),
                                Country.ofNumber(span.getCountry()))
                : "";
    }

    private static Write importOf(byte[] body) {
        ViewBatches.Batch batch = AdminBodies.importBatch(body);
        return new Write(
                "import " + batch.commands().size() + " changes and "
                        + batch.imported().size() + " views",
                batch.commands(),
                batch.imported());
    }

    private Mono<ServerResponse> write(
            ServerRequest request, Semaphore inFlight, int maxBytes, Function<byte[], Write> reader) {
        if (!inFlight.tryAcquire()) {
            return Problem.unavailable("Too many admin requests are in flight. Send it again.", RETRY_AFTER)
                    .toResponse();
        }
        return RequestBodies.bytes(request, maxBytes)
                // Checking a batch takes too long for an event loop that players share.
                .publishOn(Schedulers.boundedElastic())
                .map(reader)
                .onErrorMap(IllegalArgumentException.class, broken -> Problem.badRequest(broken.getMessage() + "."))
                .flatMap(write -> Mono.fromFuture(append(write), true))
                .then(ServerResponse.accepted()
                        .cacheControl(CacheControl.noStore())
                        .build())
                .doFinally(signal -> inFlight.release());
    }

    /** The log line does not depend on the caller staying for the answer. */
    private CompletableFuture<Void> append(Write write) {
        return log.append(write.commands(), write.imported()).handle((done, failure) -> {
            if (failure != null) {
                LOG.warn("Admin, not acknowledged: {}: {}", write.action(), failure.toString());
                throw Problem.unavailable(
                        "Kafka did not acknowledge the change, which may still take effect. Send it again.",
                        RETRY_AFTER);
            }
            LOG.info("Admin: {}", write.action());
            return null;
        });
    }

    private static Mono<ServerResponse> json(Object document) {
        return ServerResponse.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(CacheControl.noStore())
                .bodyValue(JsonMapper.shared().writeValueAsBytes(document));
    }
}
