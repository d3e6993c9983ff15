package io.podium.ingest.parse;

/** A body from which no views can be read. The message is for the client, and repeats nothing that the client sent. */
public final class BadBodyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What kind of fault it is. */
    public enum Fault {
        MALFORMED,
        TOO_LARGE,
        UNKNOWN_ENCODING
    }

    private final Fault fault;

    BadBodyException(Fault fault, String message) {
        super(message, null, false, false);
        this.fault = fault;
    }

    public Fault fault() {
        return fault;
    }
}
