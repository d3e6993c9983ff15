package io.podium.news.stories.group;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Groups articles into stories as they come. For one thread.
 *
 * <p>An article joins the story that it is most like, if it is like enough, and otherwise begins one. That choice is made
 * with what was known at the time, so a {@link StoryReview} later revises the stories that have changed.
 */
public final class Clusterer {
    public static final Duration WINDOW = Duration.ofDays(2);
    public static final Duration REVIEW_INTERVAL = Duration.ofHours(1);
    public static final int USUAL_CAPACITY = 2_500_000;
    /** A story that is this large within the window takes no more. */
    static final int MAX_STORY_ARTICLES = 5000;

    private static final int INDEXED_TERMS = 24;

    private final ArticleWindow window = new ArticleWindow();

    private final Set<Story> changed = new LinkedHashSet<>();
    private final StoryMatcher matcher;
    private final int capacity;
    private final Consumer<GroupingChange> changes;

    /** @param capacity how many articles the window holds; past that, the oldest leave early */
    public Clusterer(int capacity, Consumer<GroupingChange> changes) {
        this(capacity, Judge.of(LikenessModel.shipped()), changes);
    }

    /** With other weights than the shipped ones. */
    public Clusterer(int capacity, Judge judge, Consumer<GroupingChange> changes) {
        this.matcher = new StoryMatcher(window, judge);
        this.capacity = capacity;
        this.changes = changes;
    }

    /**
     * Places an article that it has not had before, and tells of it with a {@link GroupingChange.ArticleMoved}. An exact
     * reprint goes to its original's story. A title alone is too short to prove one.
     *
     * @return whether it is a reprint
     */
    public boolean add(ArticleText article) {
        expire(article.seenMillis());
        AnalysedArticle text = new AnalysedArticle(article);
        StoryMember member = text.member;
        StoryProfile profile = window.profileOf(List.of(member));
        int[] keys = keys(text, profile);
        Optional<Story> original = article.lead().isBlank() ? Optional.empty() : storyOfOriginal(member);
        Optional<StoryMatcher.Match> nearest = original.isPresent()
                ? Optional.empty()
                : matcher.best(matcher.arriving(member, profile, keys), any -> true);
        Story story = original.or(() -> nearest.filter(match -> match.logOdds() >= StoryMatcher.JOIN)
                        .map(StoryMatcher.Match::story))
                .orElseGet(() -> window.story(member.id));
        window.admit(member, text.words, keys, story);
        changed.add(story);
        changes.accept(new GroupingChange.ArticleMoved(member.id, story.id));
        if (story.members.size() == 1) {
            story.nearest = story.id;
            story.relateTo(nearest).ifPresent(changes);
        }
        return original.isPresent();
    }

    private Optional<Story> storyOfOriginal(StoryMember member) {
        return Arrays.stream(window.index.members(Long.hashCode(member.fingerprint)))
                .filter(other -> other.fingerprint == member.fingerprint)
                .map(other -> other.story)
                .filter(story -> story.members.size() < MAX_STORY_ARTICLES)
                .findFirst();
    }

    private static int[] keys(AnalysedArticle text, StoryProfile profile) {
        IntOpenHashSet keys = new IntOpenHashSet(profile.leadingTerms(INDEXED_TERMS));
        Arrays.stream(text.bands).forEach(keys::add);
        keys.add(Long.hashCode(text.member.fingerprint));
        return keys.toIntArray();
    }

    /** Follows another clusterer: takes in an article that it placed, or moves one. New ones must come about in the order seen. */
    public void restore(AnalysedArticle text, long storyId, boolean pinned, boolean reviewed) {
        StoryMember member = text.member;
        Optional<StoryMember> known = window.member(member.id);
        if (known.isEmpty()) {
            if (member.seenMillis < window.newestMillis() - WINDOW.toMillis()) {
                return;
            }
            expire(member.seenMillis);
        }
        Story story = window.story(storyId);
        story.pinned |= pinned;
        known.ifPresentOrElse(
                held -> window.move(held, story),
                () -> window.admit(member, text.words, keys(text, window.profileOf(List.of(member))), story));
        if (!reviewed) {
            changed.add(story);
        }
    }

    /** Follows an editor's decision, which no review will undo. An article that has left the window is passed over. */
    public void pin(long article, long storyId) {
        window.member(article).ifPresent(member -> {
            window.move(member, window.story(storyId));
            member.story.pinned = true;
        });
    }

    private void expire(long nowMillis) {
        window.expire(nowMillis - WINDOW.toMillis(), capacity - 1);
        // A standby never reviews, so it must drop the stories that have left.
        if (changed.size() > 2 * window.stories()) {
            changed.removeIf(story -> story.members.isEmpty());
        }
    }

    /** Covers the stories that have gained an article since the last review began. */
    public StoryReview beginReview() {
        StoryReview review = new StoryReview(window, matcher, changed, changes);
        changed.clear();
        return review;
    }

    public int articles() {
        return window.articles();
    }

    public int stories() {
        return window.stories();
    }
}
