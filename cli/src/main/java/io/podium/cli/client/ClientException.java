package io.podium.cli.client;

/** A request that failed. The message is shown alone, on one line, so it names both the cause and the remedy. */
public final class ClientException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ClientException(String message) {
        super(message);
    }
}
