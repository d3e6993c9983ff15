package io.podium.news.api.reader;

import static java.util.stream.Collectors.toSet;

import io.podium.news.api.share.Queries;
import io.podium.news.common.db.Database;
import io.podium.news.common.text.Ids;
import io.podium.news.common.text.PlainText;
import io.podium.platform.web.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Readers' follows and interests, in the database. A reader has no row until they do something. */
public final class Readers {
    /** As the API writes it: slugs, and the ids of sources. */
    record Follows(List<String> topics, List<String> sources) {
        static final int MAX_SOURCES = 500;

        List<Long> sourceIds() {
            return sources.stream().flatMap(id -> Ids.parse(id).stream()).toList();
        }
    }

    record Reader(Follows follows, Interests interests) {
        static final Reader NEW = new Reader(new Follows(List.of(), List.of()), Interests.NONE);

        boolean isNew() {
            return follows.equals(NEW.follows) && interests.topics().isEmpty();
        }
    }

    private static final JsonMapper JSON = JsonMapper.shared();

    private final Queries queries;

    public Readers(Queries queries) {
        this.queries = queries;
    }

    Reader get(String id) {
        return queries.run(database -> read(database, id, ""));
    }

    private static Reader read(Database database, String id, String lock) {
        return database.sql("SELECT follows, interests FROM readers WHERE id = ?" + lock, id)
                .query((row, number) -> new Reader(
                        JSON.readValue(row.getString(1), Follows.class),
                        JSON.readValue(row.getString(2), Interests.class)))
                .optional()
                .orElse(Reader.NEW);
    }

    void change(String id, UnaryOperator<Reader> change) {
        queries.transaction(database -> {
            database.sql(
                            "INSERT INTO readers VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                            id,
                            JSON.writeValueAsString(Reader.NEW.follows()),
                            JSON.writeValueAsString(Interests.NONE))
                    .update();
            Reader after = change.apply(read(database, id, " FOR UPDATE"));
            database.sql(
                            "UPDATE readers SET follows = ?, interests = ? WHERE id = ?",
                            JSON.writeValueAsString(after.follows()),
                            JSON.writeValueAsString(after.interests()),
                            id)
                    .update();
        });
    }

    /** What has been removed since may stay, so that a client can always send back what it read. */
    void requireKnown(Follows follows) {
        Set<String> known = queries.run(database -> Stream.concat(
                        database
                                .sql("SELECT slug FROM topics")
                                .query((row, number) -> "topics " + row.getString(1))
                                .list()
                                .stream(),
                        database
                                .forIds(
                                        "SELECT id FROM sources WHERE id = ANY(?)",
                                        follows.sourceIds(),
                                        (row, number) -> "sources " + Ids.format(row.getLong(1)))
                                .stream())
                .collect(toSet()));
        Map.of("topics", follows.topics(), "sources", follows.sources()).forEach((kind, names) -> {
            for (String name : names) {
                if (!known.contains(kind + " " + name)) {
                    throw Problem.badRequest(
                            kind + " holds '" + PlainText.line(name, 80) + "', which is not in /v1/" + kind + ".");
                }
            }
        });
    }

    void erase(String id) {
        queries.transaction(
                database -> database.sql("DELETE FROM readers WHERE id = ?", id).update());
    }
}
