package io.podium.news.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.news.common.db.Database;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.source.Source;
import io.podium.news.common.source.Topic;
import io.podium.news.common.text.Ids;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Writes stories to the database as the stories service does. A title is also its article's identity. */
record Newsroom(Database database, Clock clock) {
    static String idOf(String title) {
        return Ids.format(number(title));
    }

    private static long number(String title) {
        return Urls.articleId(URI.create(urlOf(title)));
    }

    static String urlOf(String title) {
        return "https://news.test/" + URLEncoder.encode(title, UTF_8);
    }

    Source source(String name, String topic, String country) {
        Source source = Source.of("https://news.test/" + Topic.slugOf(name) + "?key=hunter2", name, topic, country, "")
                .publishedBy(name);
        new SourceTable(database, clock).put(List.of(source), true);
        return source;
    }

    String publish(Source source, String title, int minutesAgo) {
        return publish(source, title, minutesAgo, title, "");
    }

    /** The story is named by its first article's title. */
    String publish(Source source, String title, int minutesAgo, String story, String image) {
        long millis = clock.millis() - minutesAgo * 60_000L;
        database.sql(
                        "INSERT INTO articles (id, story_id, source_id, url, title, summary, image_url, published_millis, seen_millis)"
                                + " VALUES (?, ?, ?, ?, ?, 'A lead', ?, ?, ?)",
                        number(title),
                        number(story),
                        source.id(),
                        urlOf(title),
                        title,
                        image,
                        millis,
                        millis)
                .update();
        database.transaction(() -> database.stories().refresh(List.of(number(story))));
        return idOf(title);
    }

    void merge(String story, String into) {
        database.sql("UPDATE articles SET story_id = ? WHERE story_id = ?", number(into), number(story))
                .update();
        database.aliases().merge(number(story), number(into));
        database.transaction(() -> database.stories().refresh(List.of(number(story), number(into))));
    }

    void relate(String story, String nearest) {
        database.relatedStories().put(Map.of(number(story), number(nearest)));
    }

    void click(String story, long clicks) {
        database.stories().raiseClicks(Map.of(number(story), clicks));
    }

    void clear() {
        List.of(
                        "articles",
                        "stories",
                        "story_topics",
                        "story_aliases",
                        "related_stories",
                        "read_filters",
                        "readers",
                        "story_edits",
                        "sources")
                .forEach(table -> database.sql("DELETE FROM " + table).update());
    }
}
