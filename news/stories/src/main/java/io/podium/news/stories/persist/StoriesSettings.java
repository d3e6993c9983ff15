package io.podium.news.stories.persist;

import io.podium.news.common.settings.SettingRanges;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the stories service. {@code docs/settings.md} describes each.
 *
 * @param windowArticles unset, as many as fit in three quarters of the heap
 */
@ConfigurationProperties("podium.news.stories")
public record StoriesSettings(
        @Nullable Integer windowArticles,
        @DefaultValue("365d") Duration retention) {
    // A fifth above what "scripts/bench cluster" gave for release 0.1.0, which kept fewer keys and shorter profiles.
    // The vocabulary makes a small window cost more for each article.
    private static final long SMALL_WINDOW_BYTES_PER_ARTICLE = 2400;
    private static final long LARGE_WINDOW_BYTES_PER_ARTICLE = 1350;
    private static final long VOCABULARY_BYTES = 200_000_000;

    public StoriesSettings {
        if (windowArticles != null) {
            SettingRanges.within("podium.news.stories.window-articles", windowArticles, 1000, 20_000_000);
        }
        SettingRanges.within("podium.news.stories.retention", retention, "3d", "3650d");
    }

    public int capacity() {
        return windowArticles != null
                ? windowArticles
                : articlesIn(Runtime.getRuntime().maxMemory() * 3 / 4);
    }

    /** How large a window fits in this much heap. */
    public static int articlesIn(long bytes) {
        long small = bytes / SMALL_WINDOW_BYTES_PER_ARTICLE;
        long large = (bytes - VOCABULARY_BYTES) / LARGE_WINDOW_BYTES_PER_ARTICLE;
        return (int) Math.min(20_000_000, Math.max(small, large));
    }
}
