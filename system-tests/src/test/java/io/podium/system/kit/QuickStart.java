package io.podium.system.kit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** JVM options for the suite's fifty or so short-lived servers, which would otherwise spend most of its time starting. */
public final class QuickStart {
    /**
     * The optimising compiler would only fight these short lives for the cores. Classes are verified once, for the archive,
     * which is then mapped where it was made, so that all processes share its pages.
     */
    public static final String WITH_ANY_HEAP = "-XX:TieredStopAtLevel=1 -XX:MetaspaceSize=256m"
            + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:ArchiveRelocationMode=0";

    /** A heap that has to grow costs full collections. */
    public static final String OPTIONS = WITH_ANY_HEAP + " -XX:+UseSerialGC -Xms160m";

    private QuickStart() {}

    /** The option that maps the built release's classes, parsed and verified once by an earlier {@code podium run}. */
    public static synchronized String sharedClasses() {
        Path release = Release.builtFolder();
        Path archive = release.resolveSibling("podium-classes.jsa");
        File[] jars = release.resolve("lib").toFile().listFiles();
        if (Arrays.stream(jars)
                .anyMatch(jar -> jar.lastModified() >= archive.toFile().lastModified())) {
            dumpClasses(archive);
        }
        return "-XX:SharedArchiveFile=" + archive;
    }

    private static void dumpClasses(Path classes) {
        try {
            Path folder = Files.createTempDirectory("podium-classes");
            // The browser tests use the archive too, and must never find half of one.
            Path partial = classes.resolveSibling("podium-classes.partial");
            Map<String, String> variables = Map.of("JAVA_OPTS", OPTIONS + " -XX:ArchiveClassesAtExit=" + partial);
            try (PodiumProcess run = new Release(Release.builtLauncher(), folder, variables)
                    .start("run", "--port=0", "--news", "--podium.partitions=1")) {
                run.awaitUrl().get("/v1/status");
                run.stop();
            }
            Files.move(partial, classes, StandardCopyOption.ATOMIC_MOVE);
            Utils.delete(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
