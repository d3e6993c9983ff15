package io.podium.platform.admin;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.count.VideoCounts;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.counts.CounterLinkSettings;
import io.podium.platform.counts.RemoteVideoCounts;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The admin routes that only ask the counter. Ingest and the read API both serve them, so a command needs one address. */
@Configuration(proxyBeanMethods = false)
public class AdminReadsConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(AdminReadsConfiguration.class);
    private static final int MAX_QUESTION_BYTES = 1 << 10;

    @Bean
    CounterLink counterLink(ObjectProvider<VideoCounts> localCounter, CounterLinkSettings settings) {
        VideoCounts local = localCounter.getIfAvailable();
        return local != null
                ? new CounterLink(local, true)
                : new CounterLink(new RemoteVideoCounts(settings), settings.url() != null);
    }

    @Bean
    RouterFunction<ServerResponse> adminReadRoutes(CounterLink link, AdminSettings admin, Clock clock) {
        return Routes.read("/v1/admin/voids", new VoidList(link, clock))
                .and(Routes.byMethod("/v1/admin/backup", Map.of(HttpMethod.POST, request -> backup(link, request))))
                .filter(admin.guard());
    }

    private static Mono<ServerResponse> backup(CounterLink link, ServerRequest request) {
        return RequestBodies.bytes(request, MAX_QUESTION_BYTES)
                .flatMap(body -> link.await(Query.newBuilder().setBackup(parse(body))))
                .flatMap(answer -> ServerResponse.ok()
                        .contentType(MediaType.APPLICATION_PROTOBUF)
                        .cacheControl(CacheControl.noStore())
                        .bodyValue(answer.getBackup().toByteArray()));
    }

    private static BackupQuestion parse(byte[] body) {
        try {
            BackupQuestion question = BackupQuestion.parseFrom(body);
            if (question.getAction() == BackupQuestion.Action.BEGIN) {
                LOG.info("Admin: began {}", question.getDaysOnly() ? "a daily export" : "a backup");
            }
            return question;
        } catch (InvalidProtocolBufferException e) {
            throw Problem.badRequest("The body must be a BackupQuestion.");
        }
    }
}
