package io.podium.ingest.admit;

import java.time.Duration;
import java.util.List;

/** The answer to one request. */
public sealed interface PostOutcome {
    /** Kafka has acknowledged every accepted view. */
    record Recorded(int accepted, int ignored, List<Rejection> rejected) implements PostOutcome {}

    /**
     * No view was accepted.
     *
     * @param retryAfter zero if sending the same again cannot help
     */
    record Refused(Refusal why, String detail, Duration retryAfter, List<Rejection> rejected) implements PostOutcome {
        public Refused(Refusal why, String detail) {
            this(why, detail, why.isOurFault() ? Duration.ofSeconds(1) : Duration.ZERO, List.of());
        }
    }

    /** Why the view at this place in the request was rejected. */
    record Rejection(int index, String code, String reason) {}

    /** In lower case, these label the requests in the metrics. */
    enum Refusal {
        MALFORMED(400),
        ALL_REJECTED(400),
        TOO_SLOW(408),
        TOO_LARGE(413),
        UNKNOWN_ENCODING(415),
        RATE_LIMITED(429),
        OVERLOADED(503),
        STOPPING(503),
        RESTORING(503),
        UNACKNOWLEDGED(503);

        private final int status;

        Refusal(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }

        boolean isOurFault() {
            return status >= 500;
        }
    }
}
