package io.podium.cli.launch;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where a process listens. Port 0 means any free port.
 *
 * @param host unset, it is loopback under {@code podium run} and every address for a separate service
 * @param managementPort health and metrics of a separate service; {@code podium run} serves them on {@code port}
 */
@ConfigurationProperties("podium.http")
public record HttpSettings(
        @Nullable String host,
        @DefaultValue("8080") int port,
        @DefaultValue("8081") int managementPort) {
    private static final int MAX_PORT = 65_535;

    public HttpSettings {
        if (port < 0 || port > MAX_PORT) {
            throw new IllegalArgumentException("--port (podium.http.port) must be from 0 to " + MAX_PORT);
        }
        if (managementPort < 0 || managementPort > MAX_PORT) {
            throw new IllegalArgumentException(
                    "--management-port (podium.http.management-port) must be from 0 to " + MAX_PORT);
        }
    }

    /** The web server opens its port last of all. Trying it first spares the user the wait for a refusal. */
    public static void requireFree(String host, int port, String option) {
        InetAddress address;
        try {
            address = InetAddress.getByName(host);
            new ServerSocket(0, 1, address).close();
        } catch (IOException e) {
            throw new StartupException("Cannot listen on " + host + ". Give --host an address of this machine.", e);
        }
        try {
            new ServerSocket(port, 1, address).close();
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot listen on port " + port + " (" + e.getMessage() + "). Choose another with " + option + ".",
                    e);
        }
    }
}
