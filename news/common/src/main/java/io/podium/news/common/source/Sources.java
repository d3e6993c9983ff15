package io.podium.news.common.source;

import io.podium.core.Country;
import io.podium.news.common.db.Database;
import java.net.URI;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sources and topics in the database. */
public final class Sources {
    public static final int MAX_SOURCES = 100_000;
    public static final int MAX_TOPICS = 200;

    /**
     * A source, and how its fetches go.
     *
     * @param shownName the given name, else the feed's own, else the host
     * @param error why the last fetch failed, or what it left out; else empty
     */
    public record Entry(
            Source source,
            String shownName,
            @Nullable Instant lastSuccess,
            Instant nextFetch,
            int failures,
            String error) {}

    private final Database database;
    private final Clock clock;

    public Sources(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /**
     * Adds the new sources, due at once, and updates the descriptions of the others. One that was removed stays so unless
     * it is to be revived, or every restart would bring back what is in the file of feeds.
     *
     * @throws IllegalArgumentException if there would be too many sources or topics
     */
    public void put(List<Source> sources, boolean revive) {
        // In one order, so that crawlers that start together do not deadlock.
        List<Source> ordered =
                sources.stream().sorted(Comparator.comparingLong(Source::id)).toList();
        database.transaction(() -> {
            database.batch(
                    "INSERT INTO topics VALUES (?, ?) ON CONFLICT DO NOTHING",
                    sources.stream()
                            .map(Source::topic)
                            .distinct()
                            .sorted(Comparator.comparing(Topic::slug))
                            .map(topic -> new Object[] {topic.slug(), topic.name()})
                            .toList());
            database.batch(
                    "INSERT INTO sources (given_name, topic, country, time_zone, next_fetch_millis, id, url)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    ordered.stream().map(this::row).toList());
            database.batch(
                    "UPDATE sources SET given_name = ?, topic = ?, country = ?, time_zone = ?,"
                            + " next_fetch_millis = COALESCE(next_fetch_millis, ?) WHERE id = ? AND url = ?"
                            + (revive ? "" : " AND next_fetch_millis IS NOT NULL"),
                    ordered.stream().map(this::row).toList());
            requireAtMost(MAX_SOURCES, "sources", "*");
            requireAtMost(MAX_TOPICS, "topics", "DISTINCT topic");
        });
    }

    private Object[] row(Source source) {
        return new Object[] {
            source.name(),
            source.topic().slug(),
            source.country().code(),
            source.zone().getId(),
            clock.millis(),
            source.id(),
            source.url().toString()
        };
    }

    private void requireAtMost(int limit, String what, String counted) {
        String sql = "SELECT COUNT(" + counted + ") FROM sources WHERE next_fetch_millis IS NOT NULL";
        if (database.sql(sql).query(Long.class).single() > limit) {
            throw new IllegalArgumentException("there can be at most " + limit + " " + what);
        }
    }

    /** Stops fetching the source. Its articles stay. False if there never was one. */
    public boolean remove(long id) {
        if (database.sql("SELECT 1 FROM sources WHERE id = ?", id)
                .query()
                .listOfRows()
                .isEmpty()) {
            return false;
        }
        database.transaction(() -> {
            database.sql("UPDATE sources SET next_fetch_millis = NULL, lease = lease + 1 WHERE id = ?", id)
                    .update();
            database.sql("DELETE FROM subscriptions WHERE source_id = ?", id).update();
        });
        return true;
    }

    /** In the order of their ids. */
    public List<Entry> after(long id, int limit) {
        return database.sql(
                        "SELECT url, given_name, own_name, topic, t.name, country, time_zone, last_success_millis,"
                                + " next_fetch_millis, failures, error FROM sources JOIN topics t ON t.slug = topic"
                                + " WHERE id > ? AND next_fetch_millis IS NOT NULL ORDER BY id LIMIT ?",
                        id,
                        limit)
                .query((row, number) -> entry(row))
                .list();
    }

    private static Entry entry(ResultSet row) throws SQLException {
        Long lastSuccess = row.getObject("last_success_millis", Long.class);
        return new Entry(
                new Source(
                        URI.create(row.getString("url")),
                        row.getString("given_name"),
                        new Topic(row.getString("topic"), row.getString("name")),
                        Country.parse(row.getString("country")).orElse(Country.WORLD),
                        ZoneId.of(row.getString("time_zone"))),
                shownName(row, "url"),
                lastSuccess == null ? null : Instant.ofEpochMilli(lastSuccess),
                Instant.ofEpochMilli(row.getLong("next_fetch_millis")),
                row.getInt("failures"),
                row.getString("error"));
    }

    /** From a row with a source's {@code given_name} and {@code own_name}, and an address whose host is the last resort. */
    public static String shownName(ResultSet row, String urlColumn) throws SQLException {
        String given = row.getString("given_name");
        String name = given.isEmpty() ? row.getString("own_name") : given;
        return name.isEmpty() ? URI.create(row.getString(urlColumn)).getHost() : name;
    }
}
