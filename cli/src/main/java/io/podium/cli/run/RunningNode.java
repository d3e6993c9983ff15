package io.podium.cli.run;

import io.podium.cli.launch.Launch;
import io.podium.counter.CounterSettings;
import io.podium.platform.NamespaceSettings;
import io.podium.platform.StartupException;
import io.podium.platform.kafka.KafkaSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;

/**
 * How to reach a {@code podium run}, whose ports change from start to start. It leaves this in its data folder.
 *
 * @param settings those that another command must share with it; none is a secret
 */
public record RunningNode(String url, Map<String, String> settings) {
    static final String FILE = "running.json";

    static RunningNode of(String url, Launch launch) {
        KafkaSettings kafka = launch.settings(KafkaSettings.class);
        Map<String, String> settings = new HashMap<>();
        settings.put("podium.kafka.bootstrap-servers", kafka.bootstrapServers());
        if (kafka.configFile() != null) {
            settings.put(
                    "podium.kafka.config-file",
                    kafka.configFile().toAbsolutePath().toString());
        }
        settings.put(
                "podium.namespace", launch.settings(NamespaceSettings.class).namespace());
        settings.put(
                "podium.counter.known-videos-only",
                Boolean.toString(launch.settings(CounterSettings.class).knownVideosOnly()));
        return new RunningNode(url, settings);
    }

    void writeTo(Path folder) {
        try {
            Path draft = Files.write(
                    folder.resolve(FILE + ".draft"), JsonMapper.shared().writeValueAsBytes(this));
            Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new StartupException("Cannot write to the folder " + folder + ". Make it writable.", e);
        }
    }

    /** A killed run leaves its file behind, and its ports may be another program's by now; so the lock decides. */
    public static Optional<RunningNode> in(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        return Files.exists(file) && DataFolder.isInUse(folder)
                ? Optional.of(JsonMapper.shared().readValue(Files.readAllBytes(file), RunningNode.class))
                : Optional.empty();
    }
}
