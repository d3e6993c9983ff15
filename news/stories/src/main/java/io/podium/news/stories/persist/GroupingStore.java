package io.podium.news.stories.persist;

import static java.util.Objects.requireNonNull;

import io.podium.news.common.db.ArticleTable;
import io.podium.news.common.db.ArticleTable.GroupedArticle;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.StoryEditTable;
import io.podium.news.common.db.StoryTable;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.story.StoryEdit;
import io.podium.news.common.text.Ids;
import io.podium.news.stories.group.GroupingChange;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The clusterer's writes. Each is one transaction under its lease, and can be repeated if its outcome is unknown. */
final class GroupingStore {
    private static final int EXPIRED_AT_ONCE = 1000;

    /** Far longer than a standby takes to read its window. */
    private static final Duration LOG_KEPT = Duration.ofHours(2);

    private final Database database;
    private final Clock clock;
    private final ClustererLease lease;
    private final ArticleTable articles;
    private final StoryTable stories;
    private final StoryEditTable edits;

    GroupingStore(Database database, ClustererLease lease, Clock clock) {
        this.database = database;
        this.clock = clock;
        this.lease = lease;
        this.articles = database.articles();
        this.stories = database.stories();
        this.edits = database.storyEdits();
    }

    /** The changes say where each of the added articles goes. */
    void add(ArticleBatch batch, List<GroupingChange> changes) {
        Map<Long, Long> storyOf = new HashMap<>();
        Map<Long, Long> related = new HashMap<>();
        for (GroupingChange change : changes) {
            if (change instanceof GroupingChange.ArticleMoved moved) {
                storyOf.put(moved.article(), moved.story());
            } else if (change instanceof GroupingChange.StoriesRelated pair) {
                related.put(pair.story(), pair.nearest());
            }
        }
        lease.write(() -> {
            articles.insert(batch.added.stream()
                    .map(article -> new GroupedArticle(article, requireNonNull(storyOf.get(article.getId())), false))
                    .toList());
            articles.shareLinks(batch.sharedLinks);
            articles.correct(batch.corrected);
            database.mentions().insert(batch.mentioned);
            database.relatedStories().put(related);
            database.groupingLog().append(storyOf.keySet(), clock.millis());

            Set<Long> touched = new HashSet<>(storyOf.values());
            touched.addAll(articles.storiesOf(Stream.concat(batch.mentioned.stream(), batch.corrected.stream())
                            .map(NewsProto.Article::getId)
                            .toList())
                    .values());
            stories.refresh(touched);
        });
    }

    void revise(List<GroupingChange> changes) {
        lease.write(() -> stories.refresh(apply(changes)));
    }

    /** Returns the stories whose articles they change. */
    private Set<Long> apply(List<? extends GroupingChange> changes) {
        Set<Long> touched = new HashSet<>();
        Set<Long> movedArticles = new HashSet<>();
        for (GroupingChange change : changes) {
            if (change instanceof GroupingChange.ArticleMoved moved) {
                touched.addAll(List.of(articles.storyOf(moved.article()), moved.story()));
                movedArticles.add(moved.article());
                articles.move(moved.article(), moved.story());
                database.aliases().release(moved.story());
            } else if (change instanceof GroupingChange.StoriesMerged merged) {
                touched.addAll(List.of(merged.story(), merged.into()));
                movedArticles.addAll(articles.idsIn(merged.story(), false));
                articles.moveAll(merged.story(), merged.into());
                database.aliases().merge(merged.story(), merged.into());
                database.relatedStories().merge(merged.story(), merged.into());
            } else if (change instanceof GroupingChange.StoriesRelated pair) {
                database.relatedStories().put(Map.of(pair.story(), pair.nearest()));
            }
        }
        database.groupingLog().append(movedArticles, clock.millis());
        return touched;
    }

    void trimLog() {
        database.groupingLog().deleteBefore(clock.millis() - LOG_KEPT.toMillis());
    }

    /** Carries out an editor's oldest request, and tells where each article of its stories is then. False if none waited. */
    boolean edit(BiConsumer<Long, Long> articleInStory) {
        if (edits.waiting() == 0) {
            return false;
        }
        lease.write(() -> edits.take().ifPresent(edit -> {
            Set<Long> touched = apply(changesFor(edit));
            for (long story : touched) {
                articles.pinAll(story);
                List<Long> pinned = articles.idsIn(story, true);
                pinned.forEach(article -> articleInStory.accept(article, story));
                database.groupingLog().append(pinned, clock.millis());
            }
            // An editor has settled what the clusterer was unsure of.
            database.relatedStories().deleteOf(touched);
            stories.refresh(touched);
        }));
        return true;
    }

    private List<? extends GroupingChange> changesFor(StoryEdit edit) {
        long story = resolve(edit.story());
        if (edit.mergeInto() != null) {
            long into = resolve(edit.mergeInto());
            return into == story ? List.of() : List.of(new GroupingChange.StoriesMerged(story, into));
        }
        // Those who stay keep the story's id, with its link, clicks and read marks, even if its first article leaves.
        List<Long> all = articles.idsIn(story, true);
        List<Long> leaving =
                all.stream().filter(Set.copyOf(edit.splitOff())::contains).toList();
        Map<Long, Long> meanings = database.aliases().resolve(leaving);
        long heir = leaving.stream()
                .filter(id -> id != story && meanings.getOrDefault(id, story) == story)
                .findFirst()
                .orElseGet(() ->
                        Ids.of("split " + story + " " + database.groupingLog().lastRevision()));
        return leaving.size() == all.size()
                ? List.of()
                : leaving.stream()
                        .map(id -> new GroupingChange.ArticleMoved(id, heir))
                        .toList();
    }

    private long resolve(long id) {
        return database.aliases().resolve(List.of(id)).getOrDefault(id, id);
    }

    /** A story has the clicks of every id that it has had. */
    void countClicks(Map<Long, Long> clicksById) {
        Map<Long, Long> byStory = new HashMap<>();
        database.aliases()
                .resolve(clicksById.keySet())
                .forEach((id, story) -> byStory.merge(story, requireNonNull(clicksById.get(id)), Long::sum));
        lease.write(() -> stories.raiseClicks(byStory));
    }

    /** Removes some of the articles that were seen before then. True if there may be more. */
    boolean expire(long seenBeforeMillis) {
        Map<Long, Long> expired = articles.storiesOfOldest(seenBeforeMillis, EXPIRED_AT_ONCE);
        if (!expired.isEmpty()) {
            lease.write(() -> {
                articles.delete(expired.keySet());
                stories.refresh(Set.copyOf(expired.values()));
            });
        }
        return expired.size() == EXPIRED_AT_ONCE;
    }
}
