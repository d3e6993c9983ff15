package io.podium.news.stories.persist;

import io.podium.news.common.db.ArticleTable.GroupedArticle;
import io.podium.news.common.db.ArticleTable.SeenPosition;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.GroupingLogTable.Revision;
import io.podium.news.common.proto.NewsProto.Article;
import io.podium.news.common.text.Ids;
import io.podium.news.stories.group.AnalysedArticle;
import io.podium.news.stories.group.ArticleText;
import io.podium.news.stories.group.Clusterer;
import io.podium.news.stories.group.GroupingChange;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A clusterer that mirrors the database. It needs no lease, so it is made ready while another instance goes on grouping. */
public final class StoredWindow {
    private static final Logger LOG = LoggerFactory.getLogger(StoredWindow.class);
    private static final int RESTORED_AT_ONCE = 2000;
    private static final int REVISIONS_AT_ONCE = 20;

    /** The clusterer's decisions that the database does not have yet. */
    final List<GroupingChange> changes = new ArrayList<>();

    final Clusterer clusterer;
    final Database database;
    final DatabaseRetries retries;
    final StoriesMetrics metrics;
    private long revision;

    /** Reads the window back, which takes a while. */
    public StoredWindow(Database database, int capacity, DatabaseRetries retries, StoriesMetrics metrics) {
        this.clusterer = new Clusterer(capacity, changes::add);
        this.database = database;
        this.retries = retries;
        this.metrics = metrics;
        // Noted first, so that whatever changes during the reading is read again.
        this.revision = retries.get(database.groupingLog()::lastRevision);

        long lastMillis = retries.get(database.articles()::lastSeenMillis);
        List<GroupedArticle> page = pageAfter(lastMillis - Clusterer.WINDOW.toMillis(), -1);
        while (!page.isEmpty()) {
            restore(page, lastMillis - Clusterer.REVIEW_INTERVAL.toMillis());
            Article last = page.get(page.size() - 1).article();
            page = pageAfter(last.getSeenMillis(), last.getId());
        }
        LOG.info("The clusterer has {} articles in {} stories", clusterer.articles(), clusterer.stories());
    }

    private List<GroupedArticle> pageAfter(long seenMillis, long id) {
        return retries.get(() -> database.articles().after(new SeenPosition(seenMillis, id), RESTORED_AT_ONCE));
    }

    /** Follows what the leader has written since the last call. */
    void catchUp() {
        for (List<Revision> next = nextRevisions(); !next.isEmpty(); next = nextRevisions()) {
            if (next.get(0).number() != revision + 1) {
                throw new IllegalStateException("This standby has fallen behind the log of the leader's changes");
            }
            List<Long> ids = next.stream()
                    .flatMap(written -> written.articles().stream())
                    .distinct()
                    .toList();
            restore(retries.get(() -> database.articles().grouped(ids)), Long.MIN_VALUE);
            revision = next.get(next.size() - 1).number();
        }
    }

    private List<Revision> nextRevisions() {
        return retries.get(() -> database.groupingLog().after(revision, REVISIONS_AT_ONCE));
    }

    private void restore(List<GroupedArticle> articles, long reviewedBeforeMillis) {
        List<AnalysedArticle> texts = articles.parallelStream()
                .map(stored -> new AnalysedArticle(textOf(stored.article())))
                .toList();
        for (int i = 0; i < articles.size(); i++) {
            GroupedArticle stored = articles.get(i);
            clusterer.restore(
                    texts.get(i),
                    stored.story(),
                    stored.pinned(),
                    stored.article().getSeenMillis() < reviewedBeforeMillis);
        }
        metrics.windowArticles.set(clusterer.articles());
    }

    static ArticleText textOf(Article article) {
        return new ArticleText(
                article.getId(),
                article.getTitle(),
                article.getSummary(),
                article.getPublisher().isEmpty() ? article.getSource() : Ids.of(article.getPublisher()),
                article.getPublishedMillis(),
                article.getSeenMillis());
    }
}
