package io.podium.api.history;

import io.podium.api.lists.OnDemand;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ZoneQuestion;
import io.podium.core.time.ZoneDays;
import java.time.ZoneId;
import reactor.core.publisher.Mono;

/** The zone of the namespace's days. Only the counter knows it, and it changes only while there are none. */
public record ChartZone(OnDemand<Query, Answer> answers) {
    private static final Query QUESTION =
            Query.newBuilder().setZone(ZoneQuestion.getDefaultInstance()).build();

    Mono<ZoneDays> get() {
        return answers.get(QUESTION)
                .map(answer -> new ZoneDays(ZoneId.of(answer.getCoverage().getZone())));
    }
}
