package io.podium.news.stories.evaluate;

import static java.util.Objects.requireNonNullElse;

import io.podium.news.common.story.Folding;
import io.podium.news.common.text.Ids;
import io.podium.news.stories.group.ArticleText;
import io.podium.news.stories.group.Clusterer;
import io.podium.news.stories.group.GroupingChange;
import io.podium.news.stories.group.Judge;
import io.podium.news.stories.group.StoryReview;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The production clusterer, with the articles' own dates for a clock. */
public final class OfflineClusterer {
    /** An undated article counts as simultaneous with the one before. */
    public record DatedText(
            String title,
            String lead,
            String source,
            @Nullable Long publishedMillis) {}

    /**
     * For each article, its story, and the story under which a feed shows that. A story is the index of its first article.
     */
    public static final class Grouping {
        public final int[] stories;
        public final int[] shownUnder;

        private Grouping(int articles) {
            stories = new int[articles];
            shownUnder = new int[articles];
        }
    }

    private final Map<Long, Long> storyOf = new HashMap<>();
    private final Map<Long, NavigableSet<Long>> articlesOf = new HashMap<>();
    private final Map<Long, Long> nearestOf = new HashMap<>();
    private final Clusterer clusterer;

    private OfflineClusterer(Judge judge) {
        clusterer = new Clusterer(Clusterer.USUAL_CAPACITY, judge, this::follow);
    }

    /** A review runs each hour, and one at the end. */
    public static Grouping group(List<DatedText> articles, Judge judge, boolean withReviews) {
        return new OfflineClusterer(judge).run(articles, withReviews);
    }

    private Grouping run(List<DatedText> articles, boolean withReviews) {
        long publishedMillis = articles.stream()
                .map(DatedText::publishedMillis)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(0L);
        long nowMillis = publishedMillis;
        long reviewedMillis = nowMillis;
        for (int i = 0; i < articles.size(); i++) {
            DatedText article = articles.get(i);
            publishedMillis = requireNonNullElse(article.publishedMillis(), publishedMillis);
            nowMillis = Math.max(nowMillis, publishedMillis);
            if (withReviews && nowMillis - reviewedMillis >= Clusterer.REVIEW_INTERVAL.toMillis()) {
                review();
                reviewedMillis = nowMillis;
            }
            long source = article.source().isEmpty() ? 0 : Ids.of(article.source());
            clusterer.add(new ArticleText(i, article.title(), article.lead(), source, publishedMillis, nowMillis));
        }
        if (withReviews) {
            review();
        }
        return folded(articles.size());
    }

    /** With no clicks, the story with the most articles stands for the hottest. */
    private Grouping folded(int articles) {
        Map<Long, List<Long>> related = new HashMap<>();
        nearestOf.forEach((story, nearest) -> {
            related.computeIfAbsent(story, absent -> new ArrayList<>()).add(nearest);
            related.computeIfAbsent(nearest, absent -> new ArrayList<>()).add(story);
        });
        List<Long> ranked = storyOf.values().stream()
                .distinct()
                .sorted(Comparator.comparing((Long story) -> -members(story).size())
                        .thenComparing(story -> members(story).first()))
                .toList();
        Grouping grouping = new Grouping(articles);
        for (List<Long> group : Folding.fold(ranked, story -> story, story -> related.getOrDefault(story, List.of()))) {
            for (long story : group) {
                for (long article : members(story)) {
                    grouping.stories[(int) article] = members(story).first().intValue();
                    grouping.shownUnder[(int) article] =
                            members(group.get(0)).first().intValue();
                }
            }
        }
        return grouping;
    }

    private void review() {
        StoryReview review = clusterer.beginReview();
        boolean more = true;
        while (more) {
            more = review.step();
        }
    }

    private void follow(GroupingChange change) {
        if (change instanceof GroupingChange.ArticleMoved moved) {
            move(moved.article(), moved.story());
        } else if (change instanceof GroupingChange.StoriesMerged merged) {
            List.copyOf(members(merged.story())).forEach(article -> move(article, merged.into()));
            nearestOf.remove(merged.story());
            nearestOf.replaceAll((story, nearest) -> nearest == merged.story() ? merged.into() : nearest);
        } else if (change instanceof GroupingChange.StoriesRelated pair) {
            nearestOf.compute(pair.story(), (story, before) -> story == pair.nearest() ? null : pair.nearest());
        }
    }

    private void move(long article, long story) {
        Long before = storyOf.put(article, story);
        if (before != null) {
            members(before).remove(article);
        }
        members(story).add(article);
    }

    private NavigableSet<Long> members(long story) {
        return articlesOf.computeIfAbsent(story, absent -> new TreeSet<>());
    }
}
