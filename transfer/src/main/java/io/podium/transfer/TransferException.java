package io.podium.transfer;

/** A fault of a whole file. The message is shown alone, on one line, so it names both the cause and the remedy. */
public final class TransferException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TransferException(String message) {
        super(message);
    }

    public TransferException(String message, Throwable cause) {
        super(message, cause);
    }
}
