package io.podium.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AlertRulesIT {
    private static final List<String> CASES =
            List.of("deploy/prometheus/alerts-test.yml", "deploy/prometheus/overdue-test.yml");

    private final List<JsonNode> alerts =
            Manifests.rules().stream().filter(rule -> rule.has("alert")).toList();

    @Test
    void promtoolShowsEachAlertFiringAndStayingQuiet() {
        List<String> names =
                alerts.stream().map(alert -> alert.path("alert").asString()).toList();
        assertThat(tested(true)).containsAll(names);
        assertThat(tested(false)).containsAll(names);

        CASES.forEach(
                file -> Programs.run(List.of("promtool", "test", "rules", file)).succeeded());
    }

    @Test
    void eachAlertLinksToAnEntryThatSaysHowToConfirmAndWhatToDo() {
        List<String> entries = List.of(Manifests.read("docs/runbook.md").split("(?m)^#+ "));

        assertThat(alerts).isNotEmpty().allSatisfy(alert -> {
            String name = alert.path("alert").asString();
            assertThat(alert.at("/annotations/runbook_url").asString())
                    .isEqualTo("docs/runbook.md#" + name.toLowerCase(Locale.ROOT));
            assertThat(entries)
                    .filteredOn(entry -> entry.startsWith(name + "\n"))
                    .singleElement()
                    .asString()
                    .contains("**Confirm.**", "**Do.**");
        });
    }

    private static Stream<String> tested(boolean firing) {
        return CASES.stream()
                .flatMap(file -> Manifests.documents(Manifests.read(file))
                        .get(0)
                        .path("tests")
                        .valueStream())
                .flatMap(test -> test.path("alert_rule_test").valueStream())
                .filter(check -> check.has("exp_alerts") == firing)
                .map(check -> check.path("alertname").asString());
    }
}
