package io.podium.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code redis-server} as a child process, on loopback. */
final class RedisProcess implements RedisServer.Host {
    private final Path folder;
    private final List<String> command = new ArrayList<>();
    private final Thread reaper = new Thread(this::kill);
    private volatile @Nullable Process process;

    RedisProcess(int port, List<String> configuration, String... more) {
        List<String> lines = new ArrayList<>(List.of("port " + port, "bind 127.0.0.1"));
        lines.addAll(configuration);
        lines.addAll(List.of(more));
        command.addAll(List.of(System.getProperty("podium.test.redis-server", "redis-server"), "redis.conf"));
        if (configuration.stream().anyMatch(line -> line.startsWith("sentinel "))) {
            command.add("--sentinel");
        } else {
            lines.add("save \"\"");
        }
        try {
            folder = Files.createTempDirectory("podium-redis");
            Files.write(folder.resolve("redis.conf"), lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    @Override
    public void start() {
        process = run(command);
    }

    @Override
    public void kill() {
        Process running = process;
        if (running != null) {
            running.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void setFrozen(boolean frozen) {
        // The shell's own kill, because slim systems have no /bin/kill.
        String signal = "kill -s " + (frozen ? "STOP " : "CONT ")
                + Objects.requireNonNull(process).pid();
        if (run(List.of("sh", "-c", signal)).onExit().join().exitValue() != 0) {
            throw new IllegalStateException(signal + " failed:\n" + log());
        }
    }

    private Process run(List<String> words) {
        try {
            return new ProcessBuilder(words)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            folder.resolve("redis.log").toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run " + words.get(0) + ". scripts/test installs it.", e);
        }
    }

    @Override
    public void discard() {
        kill();
        if (Runtime.getRuntime().removeShutdownHook(reaper)) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public String log() {
        try {
            return Files.readString(folder.resolve("redis.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
