package io.podium.news.stories;

import io.podium.news.common.db.Database;
import io.podium.news.common.db.DatabaseDump;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.Problem;
import io.podium.platform.web.Routes;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.JacksonException;

/** The route through which {@code podium backup} and {@code podium restore} reach the news database. */
@Configuration(proxyBeanMethods = false)
class NewsBackupConfiguration {
    /** Buffers of the request that may wait for the database. */
    private static final int DEMAND = 16;

    @Bean
    RouterFunction<ServerResponse> newsBackupRoute(Database database, AdminSettings admin) {
        DatabaseDump dump = new DatabaseDump(database);
        return Routes.byMethod(
                        "/v1/admin/news-backup",
                        Map.of(
                                HttpMethod.GET,
                                request -> save(dump, request),
                                HttpMethod.POST,
                                request -> load(dump, request)))
                .filter(admin.guard());
    }

    private static Mono<ServerResponse> save(DatabaseDump dump, ServerRequest request) {
        ServerResponse.BodyBuilder answer = ServerResponse.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .cacheControl(CacheControl.noStore());
        return request.method().equals(HttpMethod.HEAD)
                ? answer.build()
                : answer.body(BodyInserters.fromOutputStream(
                        out -> write(dump, out), Schedulers.boundedElastic()::schedule, 64 << 10));
    }

    private static void write(DatabaseDump dump, OutputStream out) {
        try {
            dump.write(out);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot dump the news database", e);
        }
    }

    private static Mono<ServerResponse> load(DatabaseDump dump, ServerRequest request) {
        return Mono.fromCallable(() -> {
                    try (InputStream in = DataBufferUtils.subscriberInputStream(
                            request.exchange().getRequest().getBody(), DEMAND)) {
                        return dump.load(in);
                    }
                })
                .subscribeOn(Schedulers.boundedElastic())
                .onErrorMap(
                        failure -> failure instanceof IllegalArgumentException || failure instanceof JacksonException,
                        broken ->
                                Problem.badRequest("The body is not a whole dump of news that this release can load."))
                .flatMap(loaded -> Routes.uncached(HttpStatus.OK, Map.of("loaded", loaded)));
    }
}
