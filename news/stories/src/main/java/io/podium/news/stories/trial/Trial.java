package io.podium.news.stories.trial;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.podium.news.common.text.Ids;
import io.podium.news.stories.group.Change;
import io.podium.news.stories.group.Clusterer;
import io.podium.news.stories.group.Report;
import io.podium.news.stories.group.Review;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The production clusterer, with the articles' own dates for a clock. */
public final class Trial {
    /** An undated article counts as simultaneous with the one before. */
    public record Article(
            String title,
            String lead,
            String source,
            @Nullable Long publishedMillis) {}

    private final Map<Long, Long> storyOf = new HashMap<>();
    private final Map<Long, Long> originalOf = new HashMap<>();
    private final Map<Long, Set<Long>> articlesOf = new HashMap<>();
    private final Clusterer clusterer = new Clusterer(Clusterer.USUAL_CAPACITY, this::follow);

    private Trial() {}

    /** For each article, the index of the one that names its story. A review runs each hour, and one at the end. */
    public static int[] group(List<Article> articles, boolean withReviews) {
        return new Trial().run(articles, withReviews);
    }

    private int[] run(List<Article> articles, boolean withReviews) {
        long publishedMillis = articles.stream()
                .map(Article::publishedMillis)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(0L);
        long nowMillis = publishedMillis;
        long reviewedMillis = nowMillis;
        for (int i = 0; i < articles.size(); i++) {
            Article article = articles.get(i);
            publishedMillis = requireNonNullElse(article.publishedMillis(), publishedMillis);
            nowMillis = Math.max(nowMillis, publishedMillis);
            if (withReviews && nowMillis - reviewedMillis >= Clusterer.REVIEW_INTERVAL.toMillis()) {
                review();
                reviewedMillis = nowMillis;
            }
            long id = i;
            long source = article.source().isEmpty() ? 0 : Ids.of(article.source());
            clusterer
                    .add(new Report(id, article.title(), article.lead(), source, publishedMillis, nowMillis))
                    .ifPresent(original -> originalOf.put(id, original));
        }
        if (withReviews) {
            review();
        }
        return LongStream.range(0, articles.size())
                .mapToInt(id -> requireNonNull(storyOf.get(originalOf.getOrDefault(id, id)))
                        .intValue())
                .toArray();
    }

    private void review() {
        Review review = clusterer.beginReview();
        boolean more = true;
        while (more) {
            more = review.step();
        }
    }

    private void follow(Change change) {
        if (change instanceof Change.Moved moved) {
            move(moved.article(), moved.story());
        } else if (change instanceof Change.Merged merged) {
            List.copyOf(members(merged.story())).forEach(article -> move(article, merged.into()));
        }
    }

    private void move(long article, long story) {
        Long before = storyOf.put(article, story);
        if (before != null) {
            members(before).remove(article);
        }
        members(story).add(article);
    }

    private Set<Long> members(long story) {
        return articlesOf.computeIfAbsent(story, absent -> new HashSet<>());
    }
}
