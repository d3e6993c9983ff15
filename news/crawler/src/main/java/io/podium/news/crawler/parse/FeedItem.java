package io.podium.news.crawler.parse;

import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.Domains;
import io.podium.news.common.text.PlainText;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a feed or a sitemap, in plain text.
 *
 * @param link resolved, but otherwise as written
 * @param title empty where a sitemap gives only the link
 * @param credit null unless the feed is an aggregator's
 */
public record FeedItem(
        URI link,
        String title,
        String summary,
        @Nullable URI image,
        @Nullable Instant published,
        Identity identity,
        @Nullable Credit credit) {
    public static final int MAX_TITLE_CHARACTERS = 300;
    public static final int MAX_SUMMARY_CHARACTERS = 500;
    private static final int MAX_BORROWED_TITLE_CHARACTERS = 120;

    /**
     * What tells an item from others with its link.
     *
     * @param anchor the link's fragment with its {@code #}, or empty
     * @param key 0 if the item has nothing of its own
     */
    public record Identity(String anchor, long key, boolean sharesLink) {
        static final Identity LINK_ALONE = new Identity("", 0, false);
    }

    /** The publisher whom a feed names for an item. */
    public record Credit(String name, @Nullable URI site) {
        public Credit {
            name = PlainText.line(name, Source.MAX_NAME_CHARACTERS);
        }
    }

    /** A post with no title is known by its first words. */
    public FeedItem {
        summary = PlainText.line(summary, MAX_SUMMARY_CHARACTERS);
        title = PlainText.line(title, MAX_TITLE_CHARACTERS);
        title = title.isEmpty() ? PlainText.line(summary, MAX_BORROWED_TITLE_CHARACTERS) : title;
    }

    /** One that is known by its link alone, as a sitemap's or a page's is. */
    public FeedItem(URI link, String title, String summary, @Nullable URI image, @Nullable Instant published) {
        this(link, title, summary, image, published, Identity.LINK_ALONE, null);
    }

    /** Differs between the items of one feed. */
    public long id() {
        return Urls.articleId(link) ^ (identity.sharesLink() ? identity.key() : 0);
    }

    public NewsProto.Article toArticle(long source, long seenMillis) {
        NewsProto.Article.Builder article = NewsProto.Article.newBuilder()
                .setId(Urls.articleId(link))
                .setItemKey(identity.key())
                .setSharesLink(identity.sharesLink())
                .setSource(source)
                .setUrl(Urls.withAnchor(Urls.canonical(link), identity.anchor()))
                .setTitle(title)
                .setSummary(summary)
                .setImageUrl(image == null ? "" : image.toString())
                .setPublishedMillis(published == null ? seenMillis : Math.min(published.toEpochMilli(), seenMillis))
                .setSeenMillis(seenMillis);
        if (credit != null) {
            URI site = credit.site();
            article.setPublisherName(credit.name())
                    .setPublisher(site == null ? credit.name() : Domains.registered(site));
        }
        return article.build();
    }
}
