package io.podium.news.stories.persist;

import io.podium.news.common.db.ArticleTable.KnownArticle;
import io.podium.news.common.proto.NewsProto.Article;
import io.podium.news.common.text.Ids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells what each record of the articles topic brings: a new article, a correction, another source's mention, or nothing.
 *
 * <p>The first article at a link has the link's id. A later item at that link is the same article unless it is shown to be
 * another, as a podcast's next episode is, and then it gets an id of its own.
 */
final class ArticleBatch {
    final List<Article> added = new ArrayList<>();
    final List<Article> corrected = new ArrayList<>();
    final List<Article> mentioned = new ArrayList<>();
    /** The id of the link of each added article whose own id is another. */
    final Map<Long, Long> sharedLinks = new HashMap<>();

    /** @param known the stored articles by the id of their link; it is changed */
    ArticleBatch(List<Article> items, Map<Long, List<KnownArticle>> known) {
        items.forEach(item -> take(item, known.computeIfAbsent(item.getId(), link -> new ArrayList<>())));
    }

    private void take(Article item, List<KnownArticle> atLink) {
        KnownArticle same = atLink.stream()
                .filter(known -> hasSameKey(known.article(), item))
                .findFirst()
                .or(() -> atLink.stream()
                        .filter(known -> isSame(known, item, atLink.size() == 1))
                        .findFirst())
                .orElse(null);
        if (same == null) {
            add(item, atLink);
            return;
        }
        Article before = same.article();
        Article after = item.toBuilder().setId(before.getId()).build();
        if (same.takenDown()) {
            return;
        } else if (before.getSource() != item.getSource()) {
            mentioned.add(after);
        } else if (!before.getTitle().equals(item.getTitle())
                || (item.getItemKey() != 0 && !hasSameKey(before, item))) {
            corrected.add(after);
            atLink.set(atLink.indexOf(same), new KnownArticle(after, false));
        }
    }

    private void add(Article item, List<KnownArticle> atLink) {
        long link = item.getId();
        Article article = item;
        if (!atLink.isEmpty()) {
            article = item.toBuilder()
                    .setId(Ids.of(
                            link + " " + item.getItemKey() + " " + item.getPublishedMillis() + " " + item.getTitle()))
                    .build();
            sharedLinks.put(article.getId(), link);
        }
        added.add(article);
        atLink.add(new KnownArticle(article, false));
    }

    private static boolean hasSameKey(Article one, Article other) {
        return one.getItemKey() != 0 && one.getItemKey() == other.getItemKey();
    }

    /** Some feeds change an item's GUID at every fetch or with its headline, so a key that differs settles nothing alone. */
    private static boolean isSame(KnownArticle known, Article item, boolean aloneAtLink) {
        Article stored = known.article();
        boolean shared = item.getSharesLink();
        boolean keysDiffer = stored.getItemKey() != 0 && item.getItemKey() != 0;
        boolean dated = isDated(stored) && isDated(item);
        boolean sameTime = stored.getPublishedMillis() == item.getPublishedMillis();
        boolean sameLead = stored.getSummary().equals(item.getSummary());
        if (known.takenDown()) {
            return shared ? !keysDiffer && sameTime : !keysDiffer || sameTime || !dated;
        }
        if (stored.getSource() != item.getSource()) {
            return stored.getTitle().equals(item.getTitle()) || (!shared && aloneAtLink);
        }
        if (!shared && aloneAtLink && !keysDiffer) {
            return true;
        }
        if (stored.getTitle().equals(item.getTitle())) {
            return (sameTime || !dated) ? sameLead || !(shared && keysDiffer) : sameLead && !keysDiffer;
        }
        return sameLead && !stored.getSummary().isEmpty() && dated && sameTime && !(shared && keysDiffer);
    }

    /** One that gave no date has the time at which it was seen. */
    private static boolean isDated(Article article) {
        return article.getPublishedMillis() < article.getSeenMillis();
    }
}
