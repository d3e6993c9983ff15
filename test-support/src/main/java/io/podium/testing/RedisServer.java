package io.podium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;

/** A real Redis that a test can stop, freeze and empty. It saves nothing, so it is empty after a restart. */
public final class RedisServer implements AutoCloseable {
    /** Where the server runs. It keeps its port through a restart. */
    sealed interface Host permits RedisContainer, RedisProcess {
        void start();

        void kill();

        void setFrozen(boolean frozen);

        /** Kills the server and deletes its files. */
        void discard();

        String log();
    }

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Host host;
    private final int port;
    private final @Nullable String password;

    private RedisServer(Host host, int port, @Nullable String password) {
        this.host = host;
        this.port = port;
        this.password = password;
        start();
    }

    /**
     * Starts a standalone server: in a container if the system property {@code podium.test.docker} is true and an engine
     * answers, and otherwise from {@code redis-server} on the path or named by {@code podium.test.redis-server}.
     */
    public static RedisServer launch() {
        int port = Ports.free();
        boolean docker = Boolean.getBoolean("podium.test.docker")
                && DockerClientFactory.instance().isDockerAvailable();
        return new RedisServer(docker ? new RedisContainer(port) : new RedisProcess(port, List.of()), port, null);
    }

    /** Starts a local process with these lines in its configuration. A line {@code sentinel ...} makes it a sentinel. */
    public static RedisServer launchLocal(String password, List<String> configuration) {
        int port = Ports.free();
        RedisProcess process = new RedisProcess(port, configuration, "requirepass \"" + password + "\"");
        return new RedisServer(process, port, password);
    }

    /** Holds no password. */
    public String url() {
        return "redis://127.0.0.1:" + port;
    }

    public int port() {
        return port;
    }

    /** Starts a stopped server again, and waits until it answers. */
    public void start() {
        host.start();
        try {
            Awaitility.await()
                    .atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(20))
                    .ignoreException(UncheckedIOException.class)
                    .until(() -> command("PING").equals("PONG"));
        } catch (RuntimeException e) {
            String log = host.log();
            host.discard();
            throw new IllegalStateException("Redis did not start:\n" + log, e);
        }
    }

    /** Kills the server, which closes its connections. */
    public void stop() {
        host.kill();
    }

    /** Suspends the server. Its connections stay open, and nothing answers on them. */
    public void freeze() {
        host.setFrozen(true);
    }

    public void thaw() {
        host.setFrozen(false);
    }

    public void flush() {
        command("FLUSHALL");
    }

    /** Runs a command and gives its answer as text, an array's items one a line. An error is thrown. */
    public String command(String... words) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) PATIENCE.toMillis());
            BufferedReader answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            if (password != null) {
                send(socket, "AUTH", password);
                read(answers);
            }
            send(socket, words);
            return read(answers);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void send(Socket socket, String... words) throws IOException {
        StringBuilder request = new StringBuilder("*" + words.length + "\r\n");
        for (String word : words) {
            request.append("$" + word.getBytes(UTF_8).length + "\r\n" + word + "\r\n");
        }
        socket.getOutputStream().write(request.toString().getBytes(UTF_8));
    }

    /** Reads one RESP2 answer whose strings are ASCII. */
    private static String read(BufferedReader answers) throws IOException {
        String line = answers.readLine();
        if (line == null || line.startsWith("-")) {
            throw new IOException("Redis answered " + line);
        }
        String rest = line.substring(1);
        if (line.startsWith("*")) {
            StringJoiner items = new StringJoiner("\n");
            for (int left = Integer.parseInt(rest); left > 0; left--) {
                items.add(read(answers));
            }
            return items.toString();
        }
        if (line.startsWith("$")) {
            StringBuilder text = new StringBuilder();
            int length = Integer.parseInt(rest);
            for (int left = length < 0 ? 0 : length + 2; left > 0; left--) {
                text.append((char) answers.read());
            }
            return text.toString().strip();
        }
        return rest;
    }

    @Override
    public void close() {
        host.discard();
    }
}
