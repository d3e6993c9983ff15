package io.podium.news.common.db;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.podium.news.common.proto.NewsProto.Article;
import io.podium.news.common.source.Publishers;
import io.podium.news.common.story.StorySummary;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code articles} table. Change it in a transaction that holds {@link ClustererTable#lock}. */
public record ArticleTable(Database database) {
    private static final String LISTED =
            "SELECT a.id, story_id, title, summary, a.url, image_url, source_id, given_name,"
                    + " own_name, credited, credited_name, published_millis, seen_millis FROM articles a JOIN sources o ON o.id = source_id"
                    + " WHERE NOT taken_down";

    private static final String GROUPED =
            "SELECT id, title, summary, source_id, credited, published_millis, seen_millis, story_id, pinned FROM articles WHERE NOT taken_down";

    /** An article with the story that it was put in, and whether an editor has fixed it there. */
    public record GroupedArticle(Article article, long story, boolean pinned) {}

    /** An article as a story's page and the admin routes list it. */
    public record ListedArticle(Article article, long story, String sourceName) {}

    /** An article with what tells a repeat or a correction of it from another item with its link. */
    public record KnownArticle(Article article, boolean takenDown) {}

    /** Where an article is. The image's address is empty if there is none. */
    public record ArticleLink(long story, String url, String imageUrl) {}

    /** A story, and the name of a source that has reported it. */
    public record Coverage(long story, String sourceName) {}

    /** A place in the order in which articles were seen. */
    public record SeenPosition(long seenMillis, long id) {
        public static final SeenPosition END = new SeenPosition(Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** One that is there already stays as it is. */
    public void insert(List<GroupedArticle> articles) {
        database.batch(
                "INSERT INTO articles (id, story_id, source_id, url, title, summary, image_url, published_millis,"
                        + " seen_millis, item_key, credited, credited_name) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                articles,
                grouped -> {
                    Article article = grouped.article();
                    return List.of(
                            article.getId(),
                            grouped.story(),
                            article.getSource(),
                            article.getUrl(),
                            article.getTitle(),
                            article.getSummary(),
                            article.getImageUrl(),
                            article.getPublishedMillis(),
                            article.getSeenMillis(),
                            article.getItemKey(),
                            article.getPublisher(),
                            article.getPublisherName());
                });
    }

    /** Notes the link's id for each of these articles, whose own is another. */
    public void shareLinks(Map<Long, Long> linkByArticle) {
        database.batch(
                "INSERT INTO shared_links (article_id, link_id) VALUES (?, ?) ON CONFLICT DO NOTHING",
                linkByArticle.entrySet(),
                shared -> List.of(shared.getKey(), shared.getValue()));
    }

    public void correct(List<Article> articles) {
        database.batch(
                "UPDATE articles SET title = ?, summary = ?, item_key = ? WHERE id = ? AND NOT taken_down",
                articles,
                article -> List.of(article.getTitle(), article.getSummary(), article.getItemKey(), article.getId()));
    }

    public void move(long id, long story) {
        database.update("UPDATE articles SET story_id = ? WHERE id = ?", story, id);
    }

    public void moveAll(long story, long into) {
        database.update("UPDATE articles SET story_id = ? WHERE story_id = ?", into, story);
    }

    public void pinAll(long story) {
        database.update("UPDATE articles SET pinned = TRUE WHERE story_id = ?", story);
    }

    /** Erases the text. The row stays, so that the article does not come back. False if there is none. */
    public boolean takeDown(long id) {
        return database.update(
                "UPDATE articles SET taken_down = TRUE, url = '', title = '', summary = '', image_url = '' WHERE id = ?",
                id);
    }

    public void delete(Collection<Long> ids) {
        database.batch("DELETE FROM articles WHERE id = ?", ids, List::of);
        database.batch("DELETE FROM mentions WHERE article_id = ?", ids, List::of);
        database.batch("DELETE FROM shared_links WHERE article_id = ?", ids, List::of);
    }

    /** The story of an article. One that has expired is in none, and gives its own id. */
    public long storyOf(long id) {
        return storiesOf(List.of(id)).getOrDefault(id, id);
    }

    /** The story of each of these articles that exists. */
    public Map<Long, Long> storiesOf(Collection<Long> ids) {
        return database.byId(
                "SELECT id, story_id FROM articles WHERE id = ANY(?)", ids, (row, number) -> row.getLong("story_id"));
    }

    /** The story of each of the oldest articles that were seen before then. */
    public Map<Long, Long> storiesOfOldest(long seenBeforeMillis, int limit) {
        return database
                .sql(
                        "SELECT id, story_id FROM articles WHERE seen_millis < ? ORDER BY seen_millis LIMIT ?",
                        seenBeforeMillis,
                        limit)
                .query((row, number) -> Map.entry(row.getLong("id"), row.getLong("story_id")))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** A story's articles, oldest first. */
    public List<Long> idsIn(long story, boolean evenIfTakenDown) {
        return database.sql(
                        "SELECT id FROM articles WHERE story_id = ? AND (? OR NOT taken_down)"
                                + " ORDER BY published_millis, id",
                        story,
                        evenIfTakenDown)
                .query((row, number) -> row.getLong("id"))
                .list();
    }

    public long lastSeenMillis() {
        return database.sql("SELECT COALESCE(MAX(seen_millis), 0) FROM articles")
                .query(Long.class)
                .single();
    }

    /** The next articles in the order seen, without their addresses. */
    public List<GroupedArticle> after(SeenPosition last, int limit) {
        return database.sql(
                        GROUPED
                                + " AND seen_millis >= ? AND (seen_millis > ? OR id > ?) ORDER BY seen_millis, id LIMIT ?",
                        last.seenMillis(),
                        last.seenMillis(),
                        last.id(),
                        limit)
                .query(ArticleTable::grouped)
                .list();
    }

    /** The same for some ids. */
    public List<GroupedArticle> grouped(Collection<Long> ids) {
        return database.forIds(GROUPED + " AND id = ANY(?) ORDER BY seen_millis, id", ids, ArticleTable::grouped);
    }

    private static GroupedArticle grouped(ResultSet row, int number) throws SQLException {
        return new GroupedArticle(text(row).build(), row.getLong("story_id"), row.getBoolean("pinned"));
    }

    /** The articles that have each of these links, by the link's id. The map and its lists are the caller's to change. */
    public Map<Long, List<KnownArticle>> atLinks(Collection<Long> links) {
        String columns =
                " AS link, id, title, summary, source_id, credited, published_millis, seen_millis, item_key, taken_down FROM articles";
        Map<Long, List<KnownArticle>> known = new HashMap<>();
        for (String query : List.of(
                "SELECT id" + columns + " WHERE id = ANY(?)",
                "SELECT link_id" + columns + " JOIN shared_links ON article_id = id WHERE link_id = ANY(?)")) {
            database.forIds(
                            query,
                            links,
                            (row, number) -> Map.entry(
                                    row.getLong("link"),
                                    new KnownArticle(
                                            text(row)
                                                    .setItemKey(row.getLong("item_key"))
                                                    .build(),
                                            row.getBoolean("taken_down"))))
                    .forEach(found -> known.computeIfAbsent(found.getKey(), link -> new ArrayList<>())
                            .add(found.getValue()));
        }
        return known;
    }

    public Optional<ArticleLink> link(long id) {
        return database.sql("SELECT story_id, url, image_url FROM articles WHERE id = ? AND NOT taken_down", id)
                .query((row, number) ->
                        new ArticleLink(row.getLong("story_id"), row.getString("url"), row.getString("image_url")))
                .optional();
    }

    /** Oldest first. */
    public List<ListedArticle> in(long story, int limit) {
        return database.sql(LISTED + " AND story_id = ? ORDER BY published_millis, a.id LIMIT ?", story, limit)
                .query(ArticleTable::listed)
                .list();
    }

    /** Newest first. The id of a link or a source that is not null narrows the list. */
    public List<ListedArticle> before(SeenPosition last, @Nullable Long link, @Nullable Long source, int limit) {
        String atLink = link == null
                ? ""
                : atLinks(List.of(link)).getOrDefault(link, List.of()).stream()
                        .map(known -> ", " + known.article().getId())
                        .collect(joining("", " AND a.id IN (" + link, ")"));
        return database.sql(
                        LISTED + " AND seen_millis <= ? AND (seen_millis < ? OR a.id < ?)"
                                + atLink
                                + (source == null ? "" : " AND source_id = " + source)
                                + " ORDER BY seen_millis DESC, a.id DESC LIMIT ?",
                        last.seenMillis(),
                        last.seenMillis(),
                        last.id(),
                        limit)
                .query(ArticleTable::listed)
                .list();
    }

    /** The stories of these sources' newest articles. */
    public List<Coverage> newestOf(List<Long> sources, long seenAfterMillis, int limit) {
        String newest = " WHERE %1$s.source_id = ANY(?) AND %1$s.seen_millis > " + seenAfterMillis
                + " AND NOT taken_down ORDER BY %1$s.seen_millis DESC, published_millis DESC LIMIT " + limit;
        return Stream.of(
                        "SELECT story_id, a.source_id FROM articles a" + newest.formatted("a"),
                        "SELECT story_id, m.source_id FROM mentions m JOIN articles a ON a.id = m.article_id"
                                + newest.formatted("m"))
                .flatMap(listed -> database
                        .forIds(
                                "SELECT story_id, given_name, own_name, o.url FROM (" + listed
                                        + ") x JOIN sources o ON o.id = source_id",
                                sources,
                                (row, number) -> new Coverage(row.getLong("story_id"), SourceTable.shownName(row)))
                        .stream())
                .toList();
    }

    /** What the rows of these stories are derived from. */
    List<StorySummary.Contribution> contributionsTo(Collection<Long> stories) {
        return database.forIds(
                "SELECT a.id, story_id, source_id, a.url, credited, publisher, published_millis, summary <> '' AS has_summary,"
                        + " image_url <> '' AS has_image, topic, country"
                        + " FROM articles a JOIN sources s ON s.id = source_id WHERE story_id = ANY(?) AND NOT taken_down",
                stories,
                (row, number) -> new StorySummary.Contribution(
                        row.getLong("id"),
                        row.getLong("story_id"),
                        Publishers.idOf(
                                row.getString("credited"),
                                row.getString("publisher"),
                                row.getLong("source_id"),
                                row.getString("url")),
                        row.getLong("published_millis"),
                        row.getBoolean("has_summary"),
                        row.getBoolean("has_image"),
                        row.getString("topic"),
                        row.getString("country")));
    }

    private static ListedArticle listed(ResultSet row, int number) throws SQLException {
        Article article = text(row)
                .setUrl(row.getString("url"))
                .setImageUrl(row.getString("image_url"))
                .build();
        return new ListedArticle(article, row.getLong("story_id"), byline(row));
    }

    /** The publisher whom the feed credits, or else the source. */
    static String byline(ResultSet row) throws SQLException {
        String credited = row.getString("credited_name");
        return credited.isEmpty() ? SourceTable.shownName(row) : credited;
    }

    private static Article.Builder text(ResultSet row) throws SQLException {
        return Article.newBuilder()
                .setId(row.getLong("id"))
                .setSource(row.getLong("source_id"))
                .setPublisher(row.getString("credited"))
                .setTitle(row.getString("title"))
                .setSummary(row.getString("summary"))
                .setPublishedMillis(row.getLong("published_millis"))
                .setSeenMillis(row.getLong("seen_millis"));
    }
}
