package io.podium.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL on loopback, from the {@code initdb} and {@code postgres} on the path. It keeps its port and data. */
public final class PostgresServer implements AutoCloseable {
    private final int port = Ports.free();
    private final Path folder;
    private final List<String> settings;
    private final Thread reaper = new Thread(this::discard);
    private final AtomicInteger databases = new AtomicInteger();
    private volatile @Nullable Process process;

    private PostgresServer(List<String> settings) throws IOException {
        this.settings = settings;
        folder = Files.createTempDirectory("podium-postgres");
        if (isRoot()) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        Runtime.getRuntime().addShutdownHook(reaper);
        Process init = run(
                "initdb",
                "--pgdata=data",
                "--username=podium",
                "--auth=trust",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync");
        if (init.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("initdb failed:\n" + log());
        }
        start();
    }

    /** No test cuts the power, so it does not sync unless the settings say {@code --fsync=on}. */
    public static PostgresServer launch(String... settings) {
        try {
            return new PostgresServer(List.of(settings));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run PostgreSQL. scripts/test installs it.", e);
        }
    }

    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    /** PostgreSQL refuses to run as root, which is who CI containers are. */
    private Process run(String... words) throws IOException {
        List<String> command = new ArrayList<>(isRoot() ? List.of("setpriv", "--reuid=nobody") : List.of());
        command.addAll(List.of(words));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }

    /** Starts a stopped server again, and waits until it answers. */
    public void start() throws IOException {
        Stream<String> server = Stream.of(
                "postgres", "-D", "data", "-p", Integer.toString(port), "-h", "127.0.0.1", "-k", "", "--fsync=off");
        Process started = run(Stream.concat(server, settings.stream()).toArray(String[]::new));
        process = started;
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(50))
                .failFast(() -> {
                    if (!started.isAlive()) {
                        throw new AssertionError("PostgreSQL did not start:\n" + log());
                    }
                })
                .ignoreException(IllegalStateException.class)
                .untilAsserted(() -> execute("SELECT 1"));
    }

    /** Stops it as a crash would: connections are cut, and the next start recovers from the log. */
    public void stop() throws IOException {
        Process running = process;
        if (running != null && running.isAlive()) {
            run("sh", "-c", "kill -s QUIT " + running.pid());
            running.onExit().join();
        }
    }

    /** The JDBC URL of a new, empty database. */
    public String newDatabase() {
        String name = "test" + databases.incrementAndGet();
        execute("CREATE DATABASE " + name);
        return url(name);
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=podium";
    }

    private void execute(String sql) {
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (java.sql.SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private void discard() {
        try {
            stop();
            Utils.delete(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(reaper);
        discard();
    }
}
