package io.podium.system.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** JVM options for the suite's fifty or so short-lived servers, which would otherwise spend most of its time starting. */
public final class QuickStart {
    /** The optimising compiler would only fight these short lives for the cores, and growing costs full collections. */
    public static final String OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms160m -XX:MetaspaceSize=256m";

    private static Path archive;

    private QuickStart() {}

    /** The option that maps the built release's classes, parsed and verified once by a first {@code podium run}. */
    public static synchronized String sharedClasses() {
        if (archive == null) {
            archive = dumpClasses();
        }
        return "-XX:SharedArchiveFile=" + archive;
    }

    private static Path dumpClasses() {
        try {
            Path classes = Files.createTempFile("podium-classes", ".jsa");
            classes.toFile().deleteOnExit();
            Path folder = Files.createTempDirectory("podium-classes");
            Map<String, String> variables = Map.of("JAVA_OPTS", OPTIONS + " -XX:ArchiveClassesAtExit=" + classes);
            try (PodiumProcess run =
                    new Release(Release.builtLauncher(), folder, variables).start("run", "--port=0", "--news")) {
                run.awaitUrl().get("/v1/status");
                run.stop();
            }
            Utils.delete(folder.toFile());
            return classes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
