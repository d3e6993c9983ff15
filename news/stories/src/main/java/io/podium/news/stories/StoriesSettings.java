package io.podium.news.stories;

import io.podium.news.common.Limits;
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
    private static final int BYTES_PER_ARTICLE = 1200;

    public StoriesSettings {
        if (windowArticles != null) {
            Limits.within("podium.news.stories.window-articles", windowArticles, 1000, 20_000_000);
        }
        Limits.within("podium.news.stories.retention", retention, "3d", "3650d");
    }

    public int capacity() {
        return windowArticles != null
                ? windowArticles
                : articlesIn(Runtime.getRuntime().maxMemory() * 3 / 4);
    }

    /** How large a window fits in this much heap. */
    public static int articlesIn(long bytes) {
        return (int) Math.min(20_000_000, bytes / BYTES_PER_ARTICLE);
    }
}
