package io.podium.news.api.reader;

import static java.util.stream.Collectors.toSet;

import io.podium.news.api.share.GuardedDatabase;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.ReaderTable.ReaderRow;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.text.Ids;
import io.podium.news.common.text.PlainText;
import io.podium.platform.web.Problem;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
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

    private final GuardedDatabase queries;
    private final SourceTable sources;

    public Readers(GuardedDatabase queries, SourceTable sources) {
        this.queries = queries;
        this.sources = sources;
    }

    Reader get(String id) {
        return queries.run(database -> database.readers().find(id))
                .map(Readers::read)
                .orElse(Reader.NEW);
    }

    void change(String id, UnaryOperator<Reader> change) {
        change(id, change, database -> {});
    }

    /** What else is to be written goes in the same transaction, under the lock of the reader's row. */
    void change(String id, UnaryOperator<Reader> change, Consumer<Database> alongside) {
        queries.transaction(database -> {
            database.readers().change(id, write(Reader.NEW), row -> write(change.apply(read(row))));
            alongside.accept(database);
        });
    }

    private static Reader read(ReaderRow row) {
        return new Reader(
                JSON.readValue(row.follows(), Follows.class), JSON.readValue(row.interests(), Interests.class));
    }

    private static ReaderRow write(Reader reader) {
        return new ReaderRow(JSON.writeValueAsString(reader.follows()), JSON.writeValueAsString(reader.interests()));
    }

    /** What has been removed since may stay, so that a client can always send back what it read. */
    void requireKnown(Follows follows) {
        requireAmong(
                "topics",
                follows.topics(),
                queries.run(database -> database.topics().slugs()));
        List<Long> existing = queries.run(database -> sources.existing(follows.sourceIds()));
        requireAmong(
                "sources", follows.sources(), existing.stream().map(Ids::format).collect(toSet()));
    }

    private static void requireAmong(String kind, List<String> names, Set<String> known) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw Problem.badRequest(
                        kind + " holds '" + PlainText.line(name, 80) + "', which is not in /v1/" + kind + ".");
            }
        }
    }

    void erase(String id) {
        queries.transaction(database -> database.readers().delete(id));
    }
}
