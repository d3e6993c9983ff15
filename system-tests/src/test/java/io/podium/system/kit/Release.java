package io.podium.system.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@code podium} launcher, and the folder and variables to start it with. */
public record Release(Path launcher, Path workingFolder, Map<String, String> variables) {
    /** What the build has just packaged. */
    public static Release built(Path workingFolder) {
        String options = QuickStart.OPTIONS + " " + QuickStart.sharedClasses();
        return new Release(builtLauncher(), workingFolder, Map.of("JAVA_OPTS", options));
    }

    public static Path builtLauncher() {
        return builtFolder().resolve("bin/podium");
    }

    public static Path builtFolder() {
        return Path.of(System.getProperty("podium.test.release")).normalize();
    }

    /** Unpacks the release archive into the folder, and reaches its launcher through a relative symbolic link. */
    public static Release unpackedIn(Path folder) throws IOException, InterruptedException {
        Path archive = Path.of(System.getProperty("podium.test.archive"));
        Process tar = new ProcessBuilder("tar", "-xzf", archive.toString())
                .directory(Files.createDirectories(folder).toFile())
                .start();
        assertThat(tar.waitFor()).isZero();
        Path launcher = Path.of(archive.getFileName().toString().replace(".tar.gz", ""), "bin", "podium");
        return new Release(Files.createSymbolicLink(folder.resolve("podium"), launcher), folder, Map.of());
    }

    public Release with(String variable, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(variable, value);
        return new Release(launcher, workingFolder, more);
    }

    /** Each second's work grows with the partitions, so most tests of {@code podium run} need no more than two. */
    public Release withTwoPartitions() {
        return with("PODIUM_PARTITIONS", "2");
    }

    /** Lets {@code podium reconcile} find the job of the launcher's checkout, and start it cheaply. */
    public Release withSparkJob() {
        Path checkout = launcher.resolve("../../../../..").normalize();
        return with("PODIUM_RECONCILE_HOME", checkout + "/reconcile-batch/target/reconcile")
                .with(
                        "JDK_JAVA_OPTIONS",
                        "'@" + Path.of("../.mvn/test-jvm.options").toAbsolutePath() + "'");
    }

    public PodiumProcess start(String... arguments) {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(workingFolder.toFile());
        // The developer's own settings must not point a test at real servers.
        builder.environment()
                .keySet()
                .removeIf(name -> name.matches("(PODIUM|SPRING|SERVER|MANAGEMENT|JAVA|_JAVA|JDK)_.*"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(variables);
        return new PodiumProcess(arguments[0], builder);
    }

    /** The errors in the log of {@code podium run}, but for a request that Kafka makes too early and then repeats. */
    public List<String> loggedErrors() throws IOException {
        return Files.readAllLines(workingFolder.resolve("podium-data/logs/podium.log")).stream()
                .filter(line -> line.contains(" ERROR ") && !line.contains("apiKey=CONTROLLER_REGISTRATION"))
                .toList();
    }

    /** Runs a command that must succeed, and returns what it printed. */
    public String output(String... arguments) {
        try (PodiumProcess process = start(arguments)) {
            assertThat(process.awaitExit()).as(process::output).isZero();
            return process.output();
        }
    }

    /** Runs a command that must fail with one line, and returns that line. */
    public String refusal(String... arguments) {
        try (PodiumProcess process = start(arguments)) {
            assertThat(process.awaitExit()).as(process::output).isNotZero();
            String refusal = process.output().replaceFirst("^Podium is starting\\..*\n", "");
            assertThat(refusal).hasLineCount(1).startsWith("podium: ");
            return refusal;
        }
    }
}
