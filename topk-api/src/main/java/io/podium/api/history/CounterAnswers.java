package io.podium.api.history;

import io.podium.api.lists.OnDemand;
import io.podium.core.count.VideoCounts;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import java.time.Instant;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The answers to {@link VideoCounts#ask}, of one kind. */
public record CounterAnswers(VideoCounts counter, String noun) implements OnDemand.Kind<Query, Answer> {
    /** Of its size on the wire. */
    private static final int HEAP_FACTOR = 3;

    @Override
    public CompletableFuture<OnDemand.Outcome<Answer>> ask(Query query, boolean inUse) {
        return counter.ask(query)
                .thenApply(answer -> answer.getRefusal().isEmpty()
                        ? new OnDemand.Outcome<>(answer.getPending() ? null : answer, null)
                        : new OnDemand.Outcome<>(null, answer.getRefusal()));
    }

    @Override
    public Instant to(Answer answer) {
        return Instant.ofEpochMilli(answer.getToMillis());
    }

    @Override
    public int heapBytes(Answer answer) {
        return HEAP_FACTOR * answer.getSerializedSize();
    }

    /** The first day that has all of its views, if any has not. */
    static OptionalInt completeSince(Coverage coverage) {
        return IntStream.concat(
                        coverage.hasCompleteSinceDay()
                                ? IntStream.of(coverage.getCompleteSinceDay())
                                : IntStream.empty(),
                        coverage.hasKeptFromDay() ? IntStream.of(coverage.getKeptFromDay()) : IntStream.empty())
                .max();
    }
}
