package io.podium.news.stories.persist;

import static java.util.stream.Collectors.toSet;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.news.common.db.ArticleTable;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.PlainText;
import io.podium.news.common.text.Urls;
import io.podium.news.stories.group.Clusterer;
import io.podium.news.stories.group.GroupingChange;
import io.podium.news.stories.group.StoryReview;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The clusterer for one {@link ClustererLease}, with the database as its memory.
 *
 * <p>The clusterer decides first and the database follows. So a write that fails is repeated until it succeeds, and
 * nothing else is decided meanwhile. After a crash the window is read back, and Kafka brings again what was not stored.
 */
public final class DurableClusterer {

    private static final int MAX_TEXT_CHARACTERS = 1000;

    private static final int REVIEWED_AT_ONCE = 200;

    private static final Duration CHORE_INTERVAL = Duration.ofSeconds(1);
    /** The first articles were grouped with hardly any vocabulary, so they are reviewed early. */
    private static final Duration FIRST_REVIEW_AFTER = Duration.ofMinutes(1);

    private final ClustererLease lease;
    private final ArticleTable table;
    private final GroupingStore store;
    private final Clusterer clusterer;
    private final StoriesSettings settings;
    private final Clock clock;
    private final StoriesMetrics metrics;
    private final DatabaseRetries retries;
    private final List<GroupingChange> changes;
    private Map<Long, Long> countedClicks = Map.of();
    private @Nullable StoryReview review;
    private long reviewAtMillis;
    private long choresAtMillis;

    /** Takes the window over, with the last writes of the leader before. */
    public DurableClusterer(StoredWindow window, ClustererLease lease, StoriesSettings settings, Clock clock) {
        window.catchUp();
        this.lease = lease;
        this.table = window.database.articles();
        this.store = new GroupingStore(window.database, lease, clock);
        this.clusterer = window.clusterer;
        this.changes = window.changes;
        this.retries = window.retries;
        this.metrics = window.metrics;
        this.settings = settings;
        this.clock = clock;
        this.reviewAtMillis = clock.millis() + FIRST_REVIEW_AFTER.toMillis();
    }

    /** Returns once the database holds all that these records of the articles topic bring. */
    public void take(List<byte[]> records) {
        List<NewsProto.Article> articles =
                records.stream().flatMap(record -> read(record).stream()).toList();
        ArticleBatch batch = new ArticleBatch(
                articles,
                retries.get(() -> table.atLinks(
                        articles.stream().map(NewsProto.Article::getId).collect(toSet()))));
        int reprints = 0;
        for (NewsProto.Article article : batch.added) {
            reprints += clusterer.add(StoredWindow.textOf(article)) ? 1 : 0;
        }
        if (!(batch.added.isEmpty() && batch.corrected.isEmpty() && batch.mentioned.isEmpty())) {
            retries.run(() -> store.add(batch, changes));
            changes.clear();
        }

        metrics.count(StoriesMetrics.ArticleOutcome.STORED, batch.added.size() - reprints);
        metrics.count(StoriesMetrics.ArticleOutcome.CORRECTED, batch.corrected.size());
        metrics.count(StoriesMetrics.ArticleOutcome.REPRINT, reprints);
        metrics.count(
                StoriesMetrics.ArticleOutcome.REPEAT, articles.size() - batch.added.size() - batch.corrected.size());
        metrics.count(StoriesMetrics.ArticleOutcome.UNREADABLE, records.size() - articles.size());
        metrics.windowArticles.set(clusterer.articles());
    }

    /** What the database would refuse is refused here, or one record would stop the stream for good. */
    private Optional<NewsProto.Article> read(byte[] record) {
        try {
            NewsProto.Article article = NewsProto.Article.parseFrom(record);
            String title = PlainText.line(article.getTitle(), MAX_TEXT_CHARACTERS);
            long seenMillis = Math.max(0, Math.min(article.getSeenMillis(), clock.millis()));
            return Urls.parse(article.getUrl())
                    .filter(url -> article.getId() > 0 && !title.isEmpty())
                    .map(url -> article.toBuilder()
                            .setUrl(Urls.withAnchor(url, Urls.anchorOf(article.getUrl())))
                            .setPublisher(PlainText.line(article.getPublisher(), Source.MAX_NAME_CHARACTERS))
                            .setPublisherName(PlainText.line(article.getPublisherName(), Source.MAX_NAME_CHARACTERS))
                            .setTitle(title)
                            .setSummary(PlainText.line(article.getSummary(), MAX_TEXT_CHARACTERS))
                            .setImageUrl(Urls.parse(article.getImageUrl())
                                    .map(URI::toString)
                                    .orElse(""))
                            .setSeenMillis(seenMillis)
                            .setPublishedMillis(Math.max(0, Math.min(article.getPublishedMillis(), seenMillis)))
                            .build());
        } catch (InvalidProtocolBufferException e) {
            return Optional.empty();
        }
    }

    /** Does a little of whatever else is due: editors' requests, clicks, expiry and the review. True if more is waiting. */
    public boolean tend(Supplier<Map<Long, Long>> clicks) {
        long now = clock.millis();
        if (now >= choresAtMillis) {
            retries.run(lease::renew);
            boolean edited = retries.get(() -> store.edit(clusterer::pin));
            countClicks(clicks.get(), edited);
            boolean moreExpired =
                    retries.get(() -> store.expire(now - settings.retention().toMillis()));
            choresAtMillis = edited || moreExpired ? now : now + CHORE_INTERVAL.toMillis();
        }
        if (review == null && now >= reviewAtMillis) {
            review = clusterer.beginReview();
            retries.run(store::trimLog);
            reviewAtMillis = now + Clusterer.REVIEW_INTERVAL.toMillis();
        }
        reviewSome();
        return review != null || now >= choresAtMillis;
    }

    private void countClicks(Map<Long, Long> clicks, boolean evenIfUnchanged) {
        if (!clicks.isEmpty() && (evenIfUnchanged || !clicks.equals(countedClicks))) {
            retries.run(() -> store.countClicks(clicks));
            countedClicks = clicks;
        }
    }

    private void reviewSome() {
        for (int i = 0; review != null && i < REVIEWED_AT_ONCE; i++) {
            review = review.step() ? review : null;
        }
        if (!changes.isEmpty()) {
            retries.run(() -> store.revise(changes));
            changes.clear();
            countedClicks = Map.of();
        }
    }
}
