package io.podium.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.podium.system.kit.Release;
import io.podium.system.kit.ShiftedClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where one process runs: an address, a clock and an installed program.
 *
 * @param enter the words that run a command in the host's network
 * @param launcher a script that becomes the installed program, so that a restart finds whatever is installed then
 */
record Host(String address, List<String> enter, ShiftedClock clock, Path launcher) {
    /** Which packets a host loses. */
    enum Direction {
        INCOMING,
        OUTGOING,
        BOTH
    }

    /** Returns the launcher. */
    Path install(Path program) {
        List<String> words = new ArrayList<>(enter);
        if (clock.aheadSeconds() != 0) {
            words.add("env");
            clock.set(new Release(program, program, Map.of()))
                    .variables()
                    .forEach((name, value) -> words.add(name + "=" + value));
        }
        words.add(program.toString());
        String command = words.stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
        try {
            Files.writeString(launcher, "#!/bin/sh\nexec " + command + " \"$@\"\n");
            return Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Drops packets without a word to either side, as a broken switch does. */
    void cutFrom(List<String> addresses, Direction direction) {
        if (enter.isEmpty()) {
            throw new IllegalStateException("Only a host with a network of its own can be cut off");
        }
        String others = "{ " + String.join(", ", addresses) + " }";
        String rules = "add table ip cut;";
        if (direction != Direction.OUTGOING) {
            rules += " add chain ip cut i { type filter hook input priority 0; }; add rule ip cut i ip saddr " + others
                    + " drop;";
        }
        if (direction != Direction.INCOMING) {
            rules += " add chain ip cut o { type filter hook output priority 0; }; add rule ip cut o ip daddr " + others
                    + " drop;";
        }
        run(enter, "nft " + rules);
    }

    void reconnect() {
        run(enter, "nft delete table ip cut");
    }

    static void run(List<String> enter, String command) {
        try {
            Process process = new ProcessBuilder(Stream.concat(enter.stream(), Stream.of(command.split(" ")))
                            .toList())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + ": " + output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
