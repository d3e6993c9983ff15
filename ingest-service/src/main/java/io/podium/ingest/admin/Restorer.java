package io.podium.ingest.admin;

import com.google.protobuf.ByteString;
import io.podium.core.SessionKey;
import io.podium.core.log.BackupChunks;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.QueriesProto.VoidsQuestion;
import io.podium.core.proto.ViewsProto.NamespaceFacts;
import io.podium.core.proto.ViewsProto.Restoration;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.kafka.FactsLog;
import io.podium.platform.web.Problem;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Takes a backup's chunks. The header claims an empty namespace for that backup, and gives it the backup's zone and
 * session key; from then until the last chunk, views are refused. Any request can be sent again, from any point on.
 */
record Restorer(AdminWrites writes, CounterLink link, FactsLog facts, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Restorer.class);

    /** It blocks. */
    Mono<ServerResponse> take(byte[] body) {
        BackupChunk chunk = BackupChunks.parse(ByteString.copyFrom(body));
        Restoration restoration = facts.current().getRestoration();
        if (chunk.hasHeader()) {
            restoration = begin(chunk.getHeader());
        } else if (restoration.getBackupId() != chunk.getBackupId() || chunk.getBackupId() == 0) {
            // Another instance may have taken the header a moment ago.
            restoration = update(known -> known);
        }
        if (chunk.getBackupId() == 0 || restoration.getBackupId() != chunk.getBackupId()) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "The namespace has been restored from another backup, or from a part of one. Restore into a new namespace.");
        }
        if (chunk.getEnd()) {
            update(known -> known.toBuilder()
                    .setRestoration(known.getRestoration().toBuilder().setFinished(true))
                    .build());
            LOG.info("Admin: finished a restore");
        }
        Mono<ServerResponse> accepted =
                Routes.uncached(HttpStatus.ACCEPTED, Map.of("finishedBefore", restoration.getFinished()));
        return chunk.hasHeader() || chunk.getEnd() || restoration.getFinished()
                ? accepted
                : writes.append(chunk).then(accepted);
    }

    private Restoration begin(BackupHeader header) {
        Coverage coverage = header.getCoverage();
        if (header.getId() == 0
                || !(coverage.getZone().isEmpty()
                        || ZoneId.getAvailableZoneIds().contains(coverage.getZone()))) {
            throw new IllegalArgumentException(
                    "The backup's header is malformed, or names a zone that this Java does not know");
        }
        Restoration.Builder begun = Restoration.newBuilder()
                .setBackupId(header.getId())
                .setSessionKey(new SessionKey(header.getSessionKey()).stored());
        if (coverage.hasCompleteSinceDay() || coverage.hasKeptFromDay()) {
            begun.setCompleteSinceDay(Math.max(coverage.getCompleteSinceDay(), coverage.getKeptFromDay()));
        }
        return update(known -> {
            if (known.hasRestoration()) {
                return known;
            }
            if (!known.getZone().isEmpty() || hasVideos()) {
                throw new Problem(
                        HttpStatus.CONFLICT,
                        "The namespace is not empty. Restore into a new data folder or podium.namespace.");
            }
            LOG.info("Admin: began to restore a backup of {}", Instant.ofEpochMilli(header.getToMillis()));
            return known.toBuilder()
                    .setZone(coverage.getZone())
                    .setRestoration(begun)
                    .build();
        });
    }

    /** A namespace that has counted a view has a zone. This finds the details and baselines of one that has not. */
    private boolean hasVideos() {
        // Any question will do that waits until the counter has applied all that was logged.
        link.await(Query.newBuilder().setVoids(VoidsQuestion.newBuilder().setAppliedPastMillis(clock.millis())))
                .block();
        ScanPage page =
                ScanPage.newBuilder().setNext(ScanQuestion.getDefaultInstance()).build();
        while (page.hasNext() && page.getVideosCount() == 0) {
            page = link.counter().scan(page.getNext()).join();
        }
        return page.getVideosCount() > 0;
    }

    private Restoration update(UnaryOperator<NamespaceFacts> change) {
        try {
            return facts.update(change).getRestoration();
        } catch (KafkaException | CompletionException e) {
            throw Problem.unavailable("Kafka or the counter did not answer. Send it again.", AdminWrites.RETRY_AFTER);
        }
    }
}
