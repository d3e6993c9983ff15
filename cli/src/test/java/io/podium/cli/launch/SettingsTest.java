package io.podium.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.platform.NamespaceSettings;
import io.podium.platform.kafka.KafkaSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final KnownSettings known = Launch.knownSettings();

    @Test
    void theManualListsExactlyTheSettingsThatExist() throws IOException {
        List<String> documented = Pattern.compile("(?m)^\\| `(podium\\.[a-z0-9.-]+)`")
                .matcher(Files.readString(Path.of("../docs/settings.md")))
                .results()
                .map(row -> row.group(1))
                .toList();

        assertThat(documented).hasSameElementsAs(known.names());
    }

    @Test
    void misspeltSettingIsRefusedWithTheNearestName() {
        assertThatThrownBy(() -> known.checkFlags(List.of("podium.partition")))
                .hasMessage("There is no setting podium.partition. Did you mean podium.partitions?");
        assertThatThrownBy(() -> known.checkVariables(Map.of("PODIUM_REDIS_URI", "redis://:secret@host")))
                .hasMessage("There is no setting PODIUM_REDIS_URI. Did you mean PODIUM_REDIS_URL?");
        assertThatThrownBy(() -> known.checkVariables(Map.of("PODIUM_API_PORT", "8080")))
                .hasMessageContaining("PODIUM_API_PORT");
    }

    @Test
    void everySpellingThatSpringBindsIsKnown() {
        assertThatCode(() -> known.checkFlags(List.of(
                        "podium.kafka.bootstrapServers", "podium.cors.allowed-origins[0]", "logging.level.root")))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "PODIUM_KAFKA_BOOTSTRAP_SERVERS, kafka:9092",
        "PODIUM_KAFKA_BOOTSTRAPSERVERS, kafka:9092",
        "PODIUM_COUNTER_LINK_SECRET, 0123456789abcdef",
        "PODIUM_CORS_ALLOWEDORIGINS_0, https://example.com",
        "PODIUM_URL, http://127.0.0.1:8080",
        "PODIUM_SERVICE_HOST, 10.0.0.1",
        "PODIUM_PORT, tcp://10.0.0.1:80",
        "PODIUM_API_SERVICE_PORT, 80",
        "PODIUM_API_SERVICE_PORT_HTTP, 80",
        "PODIUM_REDIS_PORT, tcp://10.0.0.1:6379",
        "PODIUM_API_PORT_80_TCP, tcp://10.0.0.1:80",
        "PODIUM_API_PORT_80_TCP_ADDR, 10.0.0.1"
    })
    void settingsAndKubernetesVariablesPass(String name, String value) {
        assertThatCode(() -> known.checkVariables(Map.of(name, value))).doesNotThrowAnyException();
    }

    @Test
    void badValueIsRefusedByNameWithoutBeingRepeated() {
        assertThatThrownBy(() -> launchWith("podium.kafka.retention", "hunter2").settings(KafkaSettings.class))
                .hasMessage("podium.kafka.retention must be a duration, such as 500ms, 30s or 7d.");
        assertThatThrownBy(() -> launchWith("podium.partitions", "0").settings(NamespaceSettings.class))
                .hasMessage("podium.partitions must be from 1 to 1024.");
    }

    @Test
    void flagWinsOverTheCommandsDefault() {
        Launch launch = launchWith("podium.partitions", "3");
        assertThat(launch.settings(NamespaceSettings.class).namespace()).isEqualTo("podium");

        launch.setDefault("podium.partitions", 5);
        launch.setDefault("podium.namespace", "later");

        assertThat(launch.settings(NamespaceSettings.class)).isEqualTo(new NamespaceSettings("later", 3, 8));
    }

    private static Launch launchWith(String name, String value) {
        return new Launch("api", List.of(Service.API), Map.of(name, value));
    }
}
