package io.podium.news.crawler.record;

import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.text.Ids;
import io.podium.news.crawler.parse.Content;
import io.podium.news.crawler.parse.FeedItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells one poll's new items from those that the source has listed before, and remembers them for the next poll. */
public final class SeenItems {
    private static final int FEWEST_REMEMBERED = 100;

    private final NewsProto.CrawlState before;
    private final Set<Long> known;
    private final Set<Long> links = new HashSet<>();
    private final Set<Long> listed = new LinkedHashSet<>();
    private final List<Long> toRetry = new ArrayList<>();
    private final List<FeedItem> fresh = new ArrayList<>();

    public SeenItems(NewsProto.CrawlState before) {
        this.before = before;
        this.known = new HashSet<>(before.getKnownList());
    }

    /** With the title in it, a corrected headline is news again. */
    private static long keyOf(FeedItem item) {
        return item.id() ^ Ids.of(item.title());
    }

    /** False if this poll has met the item already. */
    public boolean isFirstMention(FeedItem item) {
        return links.add(item.id());
    }

    public boolean isKnown(FeedItem item) {
        return known.contains(keyOf(item));
    }

    public void add(FeedItem item) {
        listed.add(keyOf(item));
        if (!isKnown(item)) {
            fresh.add(item);
        }
    }

    /** Adds a sitemap's bare link, with what its page says of itself. A page without a title is no article. */
    public void addPage(FeedItem link, Content content) {
        listed.add(keyOf(link));
        if (content instanceof Content.WebPage page && !page.item().title().isEmpty()) {
            FeedItem told = page.item();
            fresh.add(new FeedItem(
                    link.link(),
                    told.title(),
                    told.summary(),
                    told.image() != null ? told.image() : link.image(),
                    told.published() != null ? told.published() : link.published()));
        }
    }

    /** A page whose failure may pass is tried once more, at the next poll. */
    public void addFailedPage(FeedItem link, boolean mayPass) {
        if (mayPass && !before.getRetriedList().contains(keyOf(link))) {
            toRetry.add(keyOf(link));
        } else {
            listed.add(keyOf(link));
        }
    }

    public List<FeedItem> fresh() {
        return List.copyOf(fresh);
    }

    /** What is listed now comes first, and then what was: an item that drops out for a while is not new when it returns. */
    public void saveTo(NewsProto.CrawlState.Builder state) {
        int mostItems = Math.max(before.getMostItems(), listed.size());
        List<Long> kept = Stream.concat(listed.stream(), before.getKnownList().stream())
                .distinct()
                .limit(Math.max(FEWEST_REMEMBERED, 2L * mostItems))
                .toList();
        state.setMostItems(mostItems)
                .clearKnown()
                .addAllKnown(kept)
                .clearRetried()
                .addAllRetried(toRetry);
        if (!toRetry.isEmpty()) {
            // An answer of 304 would hide the links that are to be tried again.
            state.clearValidators();
        }
    }
}
