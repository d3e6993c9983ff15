package io.podium.ingest.admin;

import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.ingest.admit.RuleSettings;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.kafka.FactsLog;
import io.podium.platform.viewlog.AdminLog;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The admin routes that write. Each answers 202 once Kafka has its commands. */
public final class AdminRoutes {
    private static final String VIDEO = "/v1/admin/videos/{id}";
    private static final String IMPORT = "/v1/admin/import";
    private static final String RESTORE = "/v1/admin/restore";
    private static final String VOID = "/v1/admin/voids/{voidId}";

    private final AdminWrites writes;
    private final Removals removals;
    private final Restorer restorer;
    private final RuleSettings rules;

    public AdminRoutes(AdminLog log, CounterLink link, FactsLog facts, RuleSettings rules, Clock clock) {
        this.writes = new AdminWrites(log);
        this.removals = new Removals(writes, link, clock);
        this.restorer = new Restorer(writes, link, facts, clock);
        this.rules = rules;
    }

    public RouterFunction<ServerResponse> guardedBy(AdminSettings settings) {
        RouterFunction<ServerResponse> previewable = RouterFunctions.route()
                .POST(VIDEO + "/void", removals::voidViews)
                .POST(VIDEO + "/erase", removals::erase)
                .filter(settings.guard(Removals.DRY_RUN))
                .build();
        return previewable.and(RouterFunctions.route()
                .PUT(
                        VIDEO,
                        command(
                                "set the details of",
                                0,
                                (command, body) -> AdminBodies.details(body).into(command)))
                .DELETE(VIDEO, command("erase the details of", 0, withoutFields(DetailsEdit.ERASE::into)))
                .PUT(VIDEO + "/hidden", command("hide", 1, withoutFields(command -> command.setHidden(true))))
                .DELETE(VIDEO + "/hidden", command("unhide", 1, withoutFields(command -> command.setHidden(false))))
                .DELETE(
                        VIDEO + "/erase",
                        command("lift the erasure of", 1, withoutFields(command -> command.setErased(false))))
                .DELETE(VOID, removals::undo)
                .POST(
                        IMPORT,
                        request -> writes.batch(
                                request,
                                body -> writes.append(AdminBodies.importBatch(body))
                                        .then(AdminWrites.accepted())))
                .GET(
                        IMPORT,
                        request -> Routes.uncached(
                                HttpStatus.OK,
                                Map.of("minWatchedSec", rules.minWatched().toMillis() / 1000.0)))
                .POST(RESTORE, request -> writes.batch(request, restorer::take))
                .route(
                        RequestPredicates.path(VIDEO).or(RequestPredicates.path(VIDEO + "/hidden")),
                        allowOnly("PUT", "DELETE"))
                .route(RequestPredicates.path(VIDEO + "/void").or(RequestPredicates.path(RESTORE)), allowOnly("POST"))
                .route(RequestPredicates.path(VIDEO + "/erase"), allowOnly("POST", "DELETE"))
                .route(RequestPredicates.path(VOID), allowOnly("DELETE"))
                .route(RequestPredicates.path(IMPORT), allowOnly("GET", "POST"))
                .filter(settings.guard())
                .build());
    }

    private static HandlerFunction<ServerResponse> allowOnly(String... methods) {
        return request -> Problem.methodNotAllowed(List.of(methods)).toResponse();
    }

    private HandlerFunction<ServerResponse> command(
            String verb, int segmentsAfterId, BiConsumer<Command.Builder, byte[]> change) {
        return request -> writes.single(request, body -> {
            Command.Builder command = Commands.on(Parameters.videoInPath(request, segmentsAfterId));
            change.accept(command, body);
            return writes.append(verb, command, "").then(AdminWrites.accepted());
        });
    }

    private static BiConsumer<Command.Builder, byte[]> withoutFields(Consumer<Command.Builder> change) {
        return (command, body) -> {
            RequestBodies.object(body);
            change.accept(command);
        };
    }
}
