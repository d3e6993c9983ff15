package io.podium.platform.viewlog;

/** Why {@link ViewLog#append} failed. Trying again later may succeed. The message is fit to show to a client. */
public final class LogUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What stood in the way. */
    public enum Reason {
        OVERLOADED("Too many views are in flight, so none of these was recorded."),
        STOPPING("This instance is shutting down, so none of the views was recorded."),
        RESTORING("This namespace awaits the end of a restore, so none of the views was recorded."),
        UNACKNOWLEDGED("Kafka did not acknowledge the views. Some of them may have been recorded.");

        private final String message;

        Reason(String message) {
            this.message = message;
        }
    }

    private final Reason reason;

    LogUnavailableException(Reason reason) {
        // No stack trace: an outage makes one of these for every request.
        super(reason.message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
