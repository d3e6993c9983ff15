package io.podium.reconcile.archive;

/** The run cannot go on. The message is one line, with the cause and the remedy. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }
}
