package io.podium.counter.query;

import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.BackupProto.BackupPage;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.counter.tally.LogTime;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Puts a backup's requests to the tasks that hold state.
 *
 * @param header gives what the header says of the namespace, given the days that its partitions know
 * @param askSource takes a query whose question names its source
 */
public record BackupSources(
        int partitions,
        long epochMillis,
        Clock clock,
        Function<List<Answer>, BackupHeader.Builder> header,
        Function<Query, CompletableFuture<Answer>> askSource) {
    /** Time for every source to hear of the instant before it gets there. */
    private static final long NOTICE_MILLIS = 2000;

    public CompletableFuture<Answer> ask(BackupQuestion question) {
        return switch (question.getAction()) {
            case BEGIN -> {
                BackupQuestion begun = question.toBuilder()
                        .setId(new SecureRandom().nextLong() | 1)
                        .setToMillis(LogTime.end(clock.millis() + NOTICE_MILLIS, epochMillis))
                        .build();
                yield askAll(begun).thenApply(parts -> withHeader(begun, parts));
            }
            case READ -> ask(question, question.getSource());
            default ->
                askAll(question)
                        .thenApply(parts -> Gatherer.hindrance(parts).orElseGet(() -> withHeader(question, parts)));
        };
    }

    private Answer withHeader(BackupQuestion question, List<Answer> parts) {
        return Answer.newBuilder()
                .setBackup(BackupPage.newBuilder()
                        .setHeader(header.apply(parts)
                                .setId(question.getId())
                                .setToMillis(question.getToMillis())
                                .setPartitions(partitions)))
                .build();
    }

    /** Only the owners have days. */
    private CompletableFuture<List<Answer>> askAll(BackupQuestion question) {
        return Gatherer.all(IntStream.range(0, question.getDaysOnly() ? partitions : 2 * partitions)
                .mapToObj(source -> ask(question, source))
                .toList());
    }

    private CompletableFuture<Answer> ask(BackupQuestion question, int source) {
        if (source < 0 || source >= 2 * partitions) {
            throw new IllegalArgumentException("The backup has no such source");
        }
        return askSource.apply(Query.newBuilder()
                .setBackup(question.toBuilder().setSource(source))
                .setPartition(source % partitions)
                .build());
    }

    /** Whether a query's source is a reader of {@code views}, and not an owner. */
    public static boolean isForReader(Query query) {
        return query.getBackup().getSource() != query.getPartition();
    }
}
