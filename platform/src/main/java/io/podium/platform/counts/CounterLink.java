package io.podium.platform.counts;

import io.podium.core.count.VideoCounts;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.platform.web.Problem;
import java.time.Duration;
import org.springframework.http.HttpStatus;
import reactor.core.publisher.Mono;

/**
 * How a service reaches the counter: the one in its own process, or else the one that its settings name. It is a wrapper
 * so that a remote counter is not itself a candidate for the local one.
 *
 * @param isSet false if there is neither
 */
public record CounterLink(VideoCounts counter, boolean isSet) {
    private static final Duration PATIENCE = Duration.ofSeconds(8);
    private static final Duration PAUSE = Duration.ofMillis(50);

    /** For an admin route. It asks again while the answer is pending, and fails only with a {@link Problem}. */
    public Mono<Answer> await(Query.Builder question) {
        if (!isSet) {
            return Mono.error(
                    new Problem(
                            HttpStatus.NOT_IMPLEMENTED,
                            "This needs the counter. Set podium.counter-link.url and podium.counter-link.secret on this service."));
        }
        Query query = question.build();
        return Mono.fromFuture(() -> counter.ask(query), true)
                .filter(answer -> !answer.getPending())
                .repeatWhenEmpty(attempts -> attempts.delayElements(PAUSE))
                .timeout(PATIENCE)
                .onErrorMap(failure -> Problem.unavailable(
                        "The counter is unreachable, or has not yet caught up.", Duration.ofSeconds(1)))
                .flatMap(answer -> answer.getRefusal().isEmpty()
                        ? Mono.just(answer)
                        : Mono.error(new Problem(HttpStatus.CONFLICT, answer.getRefusal())));
    }
}
