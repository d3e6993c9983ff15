package io.podium.cli.launch;

import io.podium.platform.StartupException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.unit.DataSize;

/** Finds, in the chain of exceptions that Spring throws, the one line that a user can act on. */
final class StartupFailures {
    private StartupFailures() {}

    static StartupException explain(RuntimeException failure) {
        StartupException own = innermost(failure, StartupException.class);
        if (own != null) {
            return own;
        }
        PortInUseException port = innermost(failure, PortInUseException.class);
        if (port != null) {
            return new StartupException("Port " + port.getPort() + " is in use. Choose another.", failure);
        }
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        BindException binding = innermost(failure, BindException.class);
        if (binding != null) {
            // A failed conversion quotes the value, which may be a secret. A record's own refusal does not.
            Class<?> type = binding.getTarget().getType().toClass();
            return new StartupException(
                    type.isRecord() ? root.getMessage() + "." : binding.getName() + " must be " + describe(type) + ".");
        }
        LoggerFactory.getLogger(StartupFailures.class).error("Could not start", failure);
        return new StartupException("Could not start: " + root + ". The log has the details.", failure);
    }

    private static String describe(Class<?> declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared);
        if (type == Duration.class) {
            return "a duration, such as 500ms, 30s or 7d";
        } else if (type == DataSize.class) {
            return "a size, such as 64MB";
        } else if (type == Boolean.class) {
            return "true or false";
        } else if (Number.class.isAssignableFrom(type)) {
            return type == Double.class ? "a number" : "a whole number within its range";
        } else if (type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
        }
        return "a valid " + type.getSimpleName() + "; see docs/settings.md";
    }

    private static <T extends Throwable> @Nullable T innermost(Throwable failure, Class<T> type) {
        T found = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                found = type.cast(cause);
            }
        }
        return found;
    }
}
