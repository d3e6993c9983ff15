package io.podium.news.common.db;

import io.podium.news.common.proto.NewsProto.Article;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The {@code mentions} table: the sources that list an article which another source brought first. */
public record MentionTable(Database database) {
    /** Each is the article as that further source has it. */
    public void insert(List<Article> listed) {
        database.batch(
                "INSERT INTO mentions (article_id, source_id, seen_millis) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                listed,
                article -> List.of(article.getId(), article.getSource(), article.getSeenMillis()));
    }

    /** The topics of the sources that mention each story. */
    Map<Long, List<String>> topicsOf(Collection<Long> stories) {
        return database.listsById(
                "SELECT DISTINCT story_id, topic FROM articles a JOIN mentions m ON m.article_id = a.id"
                        + " JOIN sources s ON s.id = m.source_id WHERE story_id = ANY(?) AND NOT taken_down",
                stories,
                String.class);
    }
}
