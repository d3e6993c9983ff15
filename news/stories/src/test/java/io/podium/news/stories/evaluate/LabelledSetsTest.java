package io.podium.news.stories.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.news.common.text.PlainText;
import io.podium.news.stories.group.Judge;
import io.podium.news.stories.group.LikenessModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Against online TF-IDF to centroids, with the threshold that is best for each set. {@code docs/news.md} credits the sets. */
@EnabledIfSystemProperty(named = "podium.test.data", matches = ".+")
class LabelledSetsTest {
    private record Baseline(String set, double f1, double pairwisePrecision) {}

    private static final List<Baseline> BASELINES = List.of(
            new Baseline("vi-abmusu", 0.835, 0.63),
            new Baseline("vi-baomoi", 0.868, 0.65),
            new Baseline("en-allsides", 0.751, 0.44),
            new Baseline("en-neus", 0.743, 0.33),
            new Baseline("en-uci", 0.673, 0.51));

    @Test
    void beatsTheBaselineOnEachSetAndItsMeanByElevenPoints() throws IOException {
        double lead = 0;
        for (Baseline baseline : BASELINES) {
            List<JsonNode> lines = Files.readAllLines(
                            Path.of(System.getProperty("podium.test.data"), "stories", baseline.set() + ".jsonl"))
                    .stream()
                    .map(JsonMapper.shared()::readTree)
                    .toList();

            int[] stories = OfflineClusterer.group(
                            lines.stream().map(LabelledSetsTest::article).toList(),
                            Judge.of(LikenessModel.shipped()),
                            true)
                    .stories;

            GroupingScores scores = GroupingScores.of(
                    stories,
                    lines.stream().map(line -> line.path("story").asString()).toList());
            assertThat(scores.f1()).as(baseline.set()).isGreaterThan(baseline.f1());
            assertThat(scores.pairwisePrecision()).as(baseline.set()).isGreaterThan(baseline.pairwisePrecision());
            lead += (scores.f1() - baseline.f1()) / BASELINES.size();
        }
        assertThat(lead).isGreaterThan(0.11);
    }

    private static OfflineClusterer.DatedText article(JsonNode line) {
        return new OfflineClusterer.DatedText(
                PlainText.line(line.path("title").asString(), 300),
                PlainText.line(line.path("summary").asString(""), 500),
                line.path("source").asString(""),
                line.hasNonNull("published")
                        ? Instant.parse(line.path("published").asString()).toEpochMilli()
                        : null);
    }
}
