package io.podium.news.api.feed;

import io.podium.news.api.http.Output;
import io.podium.news.common.source.Sources;
import io.podium.news.common.text.Ids;
import java.sql.ResultSet;
import java.sql.SQLException;
import tools.jackson.databind.node.ObjectNode;

/** An article, as a story's page and the admin routes list it. */
public final class Articles {
    /** What {@link #json} reads, and where from. */
    public static final String COLUMNS =
            "a.id, story_id, title, summary, a.url, image_url, source_id, given_name, own_name,"
                    + " published_millis, seen_millis FROM articles a JOIN sources o ON o.id = source_id";

    private Articles() {}

    public static ObjectNode json(ResultSet row) throws SQLException {
        return Output.object()
                .put("id", Ids.format(row.getLong("id")))
                .put("title", row.getString("title"))
                .put("summary", row.getString("summary"))
                .put("url", row.getString("url"))
                .put("imageUrl", Output.orNull(row.getString("image_url")))
                .put("source", Sources.shownName(row, "url"))
                .put("sourceId", Ids.format(row.getLong("source_id")))
                .put("storyId", Ids.format(row.getLong("story_id")))
                .put("publishedAt", Output.time(row.getLong("published_millis")));
    }
}
