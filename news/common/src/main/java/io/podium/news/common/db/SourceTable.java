package io.podium.news.common.db;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.source.Source;
import io.podium.news.common.source.Topic;
import io.podium.news.common.text.PlainText;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sources} table. A source that is due is leased to one crawler. Taking the lease moves the source's next
 * fetch past the lease's end, so the source of a crawler that dies simply falls due again.
 */
public final class SourceTable {
    public static final int MAX_SOURCES = 100_000;
    public static final int MAX_TOPICS = 200;

    private static final int MAX_ERROR_CHARACTERS = 500;

    /**
     * A source, and how its fetches go.
     *
     * @param shownName the given name, else the feed's own, else the host
     * @param error why the last fetch failed, or what it left out; else empty
     */
    public record SourceStatus(
            Source source,
            String shownName,
            @Nullable Instant lastSuccess,
            Instant nextFetch,
            int failures,
            String error) {}

    /**
     * One crawler's turn at a source.
     *
     * @param number fences off a holder whose lease has passed to another
     * @param takenAtNanos on the holder's own clock, which no adjustment moves
     */
    public record SourceLease(
            long source,
            long number,
            URI url,
            ZoneId zone,
            int failures,
            NewsProto.CrawlState state,
            long takenAtNanos) {}

    /** How the sources stand, for metrics. */
    public record SourceCounts(long sources, long failing, Duration mostOverdue) {}

    private final Database database;
    private final Clock clock;

    public SourceTable(Database database, Clock clock) {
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
            database.topics().insert(sources.stream().map(Source::topic));
            database.batch(
                    "INSERT INTO sources (given_name, publisher, topic, country, time_zone, next_fetch_millis, id, url)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    ordered,
                    this::description);
            database.batch(
                    "UPDATE sources SET given_name = ?, publisher = ?, topic = ?, country = ?, time_zone = ?,"
                            + " next_fetch_millis = COALESCE(next_fetch_millis, ?) WHERE id = ? AND url = ?"
                            + (revive ? "" : " AND next_fetch_millis IS NOT NULL"),
                    ordered,
                    this::description);
            requireAtMost(MAX_SOURCES, "sources", "*");
            requireAtMost(MAX_TOPICS, "topics", "DISTINCT topic");
        });
    }

    private List<?> description(Source source) {
        return List.of(
                source.name(),
                source.publisher(),
                source.topic().slug(),
                source.country().code(),
                source.zone().getId(),
                clock.millis(),
                source.id(),
                source.url().toString());
    }

    private void requireAtMost(int limit, String what, String counted) {
        String sql = "SELECT COUNT(" + counted + ") FROM sources WHERE next_fetch_millis IS NOT NULL";
        if (database.sql(sql).query(Long.class).single() > limit) {
            throw new IllegalArgumentException("there can be at most " + limit + " " + what);
        }
    }

    /** Stops fetching the source. Its articles stay. False if there never was one. */
    public boolean remove(long id) {
        if (existing(List.of(id)).isEmpty()) {
            return false;
        }
        database.transaction(() -> {
            database.update("UPDATE sources SET next_fetch_millis = NULL, lease = lease + 1 WHERE id = ?", id);
            database.subscriptions().delete(id);
        });
        return true;
    }

    /** Those of these ids that a source has or had. */
    public List<Long> existing(List<Long> ids) {
        return database.forIds("SELECT id FROM sources WHERE id = ANY(?)", ids, (row, number) -> row.getLong("id"));
    }

    /** In the order of their ids. */
    public List<SourceStatus> after(long id, int limit) {
        return database.sql(
                        "SELECT url, given_name, own_name, publisher, topic, t.name, country, time_zone, last_success_millis,"
                                + " next_fetch_millis, failures, error FROM sources JOIN topics t ON t.slug = topic"
                                + " WHERE id > ? AND next_fetch_millis IS NOT NULL ORDER BY id LIMIT ?",
                        id,
                        limit)
                .query(SourceTable::status)
                .list();
    }

    private static SourceStatus status(ResultSet row, int number) throws SQLException {
        Long lastSuccess = row.getObject("last_success_millis", Long.class);
        return new SourceStatus(
                new Source(
                        URI.create(row.getString("url")),
                        row.getString("given_name"),
                        new Topic(row.getString("topic"), row.getString("name")),
                        Country.parse(row.getString("country")).orElse(Country.WORLD),
                        ZoneId.of(row.getString("time_zone")),
                        row.getString("publisher")),
                shownName(row),
                lastSuccess == null ? null : Instant.ofEpochMilli(lastSuccess),
                Instant.ofEpochMilli(row.getLong("next_fetch_millis")),
                row.getInt("failures"),
                row.getString("error"));
    }

    /** From a row with a source's {@code given_name} and {@code own_name}, and a {@code url} whose host is the last resort. */
    static String shownName(ResultSet row) throws SQLException {
        String given = row.getString("given_name");
        String name = given.isEmpty() ? row.getString("own_name") : given;
        return name.isEmpty() ? URI.create(row.getString("url")).getHost() : name;
    }

    /** Leases up to this many sources, the longest overdue first, and hands each over at once. */
    public void lease(int most, Duration length, Consumer<SourceLease> holder) {
        long nowNanos = System.nanoTime();
        long now = clock.millis();
        List<SourceLease> due = database.sql(
                        "SELECT id, lease, url, time_zone, failures, crawl_state FROM sources"
                                + " WHERE next_fetch_millis <= ? ORDER BY next_fetch_millis LIMIT ?",
                        now,
                        most)
                .query((row, number) -> new SourceLease(
                        row.getLong("id"),
                        row.getLong("lease") + 1,
                        Urls.parse(row.getString("url")).orElseThrow(),
                        ZoneId.of(row.getString("time_zone")),
                        row.getInt("failures"),
                        state(row.getBytes("crawl_state")),
                        nowNanos))
                .list();
        for (SourceLease lease : due) {
            if (database.update(
                    "UPDATE sources SET lease = ?, next_fetch_millis = ? WHERE id = ? AND lease = ?",
                    lease.number(),
                    now + length.toMillis(),
                    lease.source(),
                    lease.number() - 1)) {
                holder.accept(lease);
            }
        }
    }

    private static NewsProto.CrawlState state(byte @Nullable [] stored) {
        try {
            return NewsProto.CrawlState.parseFrom(requireNonNullElse(stored, new byte[0]));
        } catch (InvalidProtocolBufferException e) {
            return NewsProto.CrawlState.getDefaultInstance();
        }
    }

    /** The name is the feed's own, or empty to keep the one it has. */
    public void succeed(SourceLease lease, NewsProto.CrawlState state, String name, String remark, Duration wait) {
        end(
                lease,
                wait,
                "crawl_state = ?, failures = 0, error = ?, last_success_millis = ?, own_name = COALESCE(NULLIF(?, ''), own_name),",
                state.toByteArray(),
                PlainText.line(remark, MAX_ERROR_CHARACTERS),
                clock.millis(),
                PlainText.line(name, Source.MAX_NAME_CHARACTERS));
    }

    public void fail(SourceLease lease, NewsProto.CrawlState state, String error, Duration wait) {
        end(
                lease,
                wait,
                "crawl_state = ?, failures = failures + 1, error = ?,",
                state.toByteArray(),
                PlainText.line(error, MAX_ERROR_CHARACTERS));
    }

    /** Nothing was learnt, and the source is not to blame. */
    public void postpone(SourceLease lease, Duration wait) {
        end(lease, wait, "");
    }

    /** Counting up again refuses a crawler that read the row while this lease was overdue. */
    private void end(SourceLease lease, Duration wait, String assignments, Object... values) {
        database.sql(
                        "UPDATE sources SET " + assignments
                                + " next_fetch_millis = ?, lease = lease + 1 WHERE id = ? AND lease = ?",
                        values)
                .params(clock.millis() + wait.toMillis(), lease.source(), lease.number())
                .update();
    }

    public SourceCounts counts() {
        long now = clock.millis();
        return database.sql(
                        "SELECT COUNT(*) AS total, COUNT(NULLIF(failures, 0)) AS failing,"
                                + " COALESCE(MIN(next_fetch_millis), ?) AS due_millis FROM sources WHERE next_fetch_millis IS NOT NULL",
                        now)
                .query((row, number) -> new SourceCounts(
                        row.getLong("total"),
                        row.getLong("failing"),
                        Duration.ofMillis(Math.max(0, now - row.getLong("due_millis")))))
                .single();
    }
}
