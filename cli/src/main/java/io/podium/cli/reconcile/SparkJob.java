package io.podium.cli.reconcile;

import io.podium.cli.launch.ReconcileSettings;
import io.podium.platform.StartupException;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The job's process. It shares this one's terminal, and ends with it. */
final class SparkJob {
    private final List<String> command = new ArrayList<>();

    SparkJob(ReconcileSettings settings, Path logFile) throws URISyntaxException {
        Path home = settings.home() != null ? settings.home() : besideLib("reconcile");
        Path jar = home.resolve("podium-reconcile.jar");
        if (!Files.exists(jar)) {
            throw new StartupException("The Spark job is not in " + home
                    + ". Add it as docs/reconciliation.md says, or set podium.reconcile.home.");
        }
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + home.resolve("java.options"),
                "-Xmx" + settings.heap().toMegabytes() + "m",
                "-Dpodium.reconcile.log=" + logFile,
                "-cp",
                String.join(
                        File.pathSeparator,
                        jar.toString(),
                        jarsIn(home.resolve("spark")),
                        jarsIn(besideLib("plugins"))),
                "io.podium.reconcile.Main"));
        if (Runtime.version().feature() >= 23) {
            command.add(1, "--sun-misc-unsafe-memory-access=allow");
        }
    }

    private static String jarsIn(Path folder) {
        return folder + File.separator + "*";
    }

    private static Path besideLib(String folder) throws URISyntaxException {
        Path ownJar = Path.of(SparkJob.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return ownJar.resolve("../../" + folder).normalize();
    }

    /** Adds an option, unless it has no value. */
    SparkJob with(String option, @Nullable Object value) {
        if (value != null) {
            command.add(option + "=" + value);
        }
        return this;
    }

    int run() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        // Or Spark looks the machine's name up, which fails in many containers.
        builder.environment().putIfAbsent("SPARK_LOCAL_IP", "127.0.0.1");
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        return process.waitFor();
    }
}
