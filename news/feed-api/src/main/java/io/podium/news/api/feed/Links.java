package io.podium.news.api.feed;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.podium.news.api.http.Input;
import io.podium.news.api.share.Queries;
import java.util.Optional;
import org.springframework.dao.DataAccessException;

/** Where each article is. The database is asked every time, so a takedown holds at once; memory serves its outages. */
public final class Links {
    private static final int REMEMBERED = 100_000;

    /** The image's address is empty if there is none. */
    public record Link(long story, String url, String imageUrl) {}

    private final Queries queries;
    private final Cache<Long, Link> lastKnown =
            Caffeine.newBuilder().maximumSize(REMEMBERED).build();

    public Links(Queries queries) {
        this.queries = queries;
    }

    public Link of(long article) {
        Optional<Link> link;
        try {
            link = queries.run(database -> database.sql(
                            "SELECT story_id, url, image_url FROM articles WHERE id = ? AND NOT taken_down", article)
                    .query((row, number) -> new Link(row.getLong(1), row.getString(2), row.getString(3)))
                    .optional());
        } catch (DataAccessException e) {
            return Optional.ofNullable(lastKnown.getIfPresent(article)).orElseThrow(() -> e);
        }
        link.ifPresentOrElse(found -> remember(article, found), () -> lastKnown.invalidate(article));
        return link.orElseThrow(() -> Input.noSuch("article"));
    }

    void remember(long article, Link link) {
        lastKnown.put(article, link);
    }
}
