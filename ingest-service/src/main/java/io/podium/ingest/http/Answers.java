package io.podium.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.ingest.admit.Outcome;
import io.podium.ingest.admit.Outcome.Recorded;
import io.podium.ingest.admit.Outcome.Refused;
import io.podium.platform.web.Problem;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** Writes an outcome as an HTTP response. */
final class Answers {
    private Answers() {}

    static Mono<ServerResponse> to(Outcome outcome) {
        return outcome instanceof Recorded recorded ? receipt(recorded) : problem((Refused) outcome);
    }

    /** Written directly, since choosing a codec costs more than recording a view. */
    private static Mono<ServerResponse> receipt(Recorded recorded) {
        String rejected =
                recorded.rejected().isEmpty() ? "[]" : JsonMapper.shared().writeValueAsString(recorded.rejected());
        byte[] json = ("{\"accepted\":" + recorded.accepted() + ",\"ignored\":" + recorded.ignored() + ",\"rejected\":"
                        + rejected + "}")
                .getBytes(UTF_8);
        return ServerResponse.accepted().body((response, context) -> {
            response.getHeaders().set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
            response.getHeaders().setContentLength(json.length);
            return response.writeWith(Mono.just(response.bufferFactory().wrap(json)));
        });
    }

    private static Mono<ServerResponse> problem(Refused refused) {
        Problem problem = new Problem(HttpStatus.valueOf(refused.why().status()), refused.detail());
        if (!refused.retryAfter().isZero()) {
            problem = problem.retryAfter(refused.retryAfter());
        }
        if (!refused.rejected().isEmpty()) {
            problem = problem.with("rejected", refused.rejected());
        }
        return problem.toResponse();
    }
}
