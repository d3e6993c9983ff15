package io.podium.platform;

import org.jspecify.annotations.Nullable;

/** A reason not to start. The message is shown alone, on one line, so it names both the cause and the remedy. */
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StartupException(String message) {
        super(message);
    }

    public StartupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
