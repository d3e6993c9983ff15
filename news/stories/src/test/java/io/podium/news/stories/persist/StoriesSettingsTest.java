package io.podium.news.stories.persist;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoriesSettingsTest {
    /** The rows are the heaps of docs/news-performance.md, and a fifth more. */
    @ParameterizedTest
    @CsvSource({"420000000, 200000", "2700000000, 2000000"})
    void theDefaultWindowFitsItsHeapAndWastesLittle(long bytes, int measuredArticles) {
        assertThat(StoriesSettings.articlesIn(bytes)).isBetween(measuredArticles / 10 * 8, measuredArticles);
    }
}
