package io.podium.news.common.db;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The {@code readers} table, and the one row of {@code click_salt}. */
public record ReaderTable(Database database) {
    private static final String FIND = "SELECT follows, interests FROM readers WHERE id = ?";

    /** Both are JSON. */
    public record ReaderRow(String follows, String interests) {}

    public Optional<ReaderRow> find(String id) {
        return database.sql(FIND, id).query(ReaderTable::read).optional();
    }

    /** Changes a reader's row under its lock, so call it in a transaction. A new reader begins with the initial row. */
    public void change(String id, ReaderRow initial, UnaryOperator<ReaderRow> change) {
        database.update(
                "INSERT INTO readers (id, follows, interests) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                id,
                initial.follows(),
                initial.interests());
        ReaderRow after = change.apply(database.sql(FIND + " FOR UPDATE", id)
                .query(ReaderTable::read)
                .optional()
                .orElse(initial));
        database.update(
                "UPDATE readers SET follows = ?, interests = ? WHERE id = ?", after.follows(), after.interests(), id);
    }

    public void delete(String id) {
        database.update("DELETE FROM readers WHERE id = ?", id);
    }

    /** The first instance to ask makes it. */
    public String clickSalt() {
        database.transaction(() -> database.update(
                "INSERT INTO click_salt (id, salt) VALUES (1, ?) ON CONFLICT DO NOTHING",
                UUID.randomUUID().toString()));
        return database.sql("SELECT salt FROM click_salt").query(String.class).single();
    }

    private static ReaderRow read(ResultSet row, int number) throws SQLException {
        return new ReaderRow(row.getString("follows"), row.getString("interests"));
    }
}
