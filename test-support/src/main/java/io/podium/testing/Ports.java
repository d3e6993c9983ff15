package io.podium.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;

/**
 * Finds ports for servers that tests stop and start again.
 *
 * <p>Test JVMs run side by side, and a stopped server's port looks free. So each JVM claims a block of ports, by
 * listening on the first for as long as it lives.
 */
public final class Ports {
    // Below the ephemeral range, so no outgoing connection takes a port while its server is down.
    private static final int FIRST = 10_000;
    private static final int BLOCKS = 12;
    private static final int BLOCK_SIZE = 1_000;
    private static final ServerSocket CLAIM = claimBlock();

    private static int next = 1;

    private Ports() {}

    /** A loopback port that is free now and that no test JVM has handed out before. */
    public static synchronized int free() {
        while (next < BLOCK_SIZE) {
            int port = CLAIM.getLocalPort() + next++;
            if (isFree(port)) {
                return port;
            }
        }
        throw new IllegalStateException("This JVM has used its " + BLOCK_SIZE + " ports");
    }

    private static ServerSocket claimBlock() {
        for (int block = 0; block < BLOCKS; block++) {
            Optional<ServerSocket> claim = listen(FIRST + block * BLOCK_SIZE);
            if (claim.isPresent()) {
                return claim.get();
            }
        }
        throw new IllegalStateException("No block of ports is free");
    }

    private static boolean isFree(int port) {
        Optional<ServerSocket> socket = listen(port);
        if (socket.isEmpty()) {
            return false;
        }
        try {
            socket.get().close();
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<ServerSocket> listen(int port) {
        try {
            return Optional.of(new ServerSocket(port, 1, InetAddress.getLoopbackAddress()));
        } catch (IOException taken) {
            return Optional.empty();
        }
    }
}
