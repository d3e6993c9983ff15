package io.podium.news.common.db;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Every table's rows as a sequence of JSON values, which H2 and PostgreSQL both take: an object names a table and its
 * columns, each array after it is a row, and {@code null} is the end. Bytes are in Base64.
 */
public record DatabaseDump(Database database) {
    /** These say what one running installation is doing, not what it knows. */
    private static final Set<String> LEFT_OUT =
            Set.of("flyway_schema_history", "clusterer", "grouping_log", "story_edits");

    /** Other tables refer to these, so they are filled first and emptied last. */
    private static final List<String> REFERRED_TO = List.of("topics", "sources");

    private static final int BATCH_ROWS = 1000;

    /** Writes the database as of one moment. */
    public void write(OutputStream out) throws SQLException {
        try (Connection connection = database.connection();
                JsonGenerator json = JsonMapper.shared().createGenerator(out)) {
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            connection.setAutoCommit(false);
            for (String table : tables(connection)) {
                try (Statement statement = connection.createStatement()) {
                    statement.setFetchSize(BATCH_ROWS);
                    write(table, statement.executeQuery("SELECT * FROM " + table), json);
                }
            }
            json.writeNull();
        }
    }

    private static void write(String table, ResultSet rows, JsonGenerator json) throws SQLException {
        List<String> columns = List.copyOf(typesOf(rows).keySet());
        json.writePOJO(Map.of("table", table, "columns", columns));
        while (rows.next()) {
            json.writeStartArray();
            for (int column = 1; column <= columns.size(); column++) {
                json.writePOJO(rows.getObject(column));
            }
            json.writeEndArray();
        }
    }

    /**
     * Puts a dump in the place of what the database holds, all at once. It leaves a database that has an article or a
     * reader as it is, and then returns false.
     *
     * @throws IllegalArgumentException if the dump is cut, or has a table or a column that this release has not
     */
    public boolean load(InputStream in) throws SQLException, IOException {
        if (database.sql("SELECT (SELECT COUNT(*) FROM articles) + (SELECT COUNT(*) FROM readers)")
                        .query(Long.class)
                        .single()
                > 0) {
            in.transferTo(OutputStream.nullOutputStream());
            return false;
        }
        try (Connection connection = database.connection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            List<String> tables = tables(connection);
            for (int i = tables.size() - 1; i >= 0; i--) {
                statement.execute("DELETE FROM " + tables.get(i));
            }
            Iterator<JsonNode> values = JsonMapper.shared()
                    .readerFor(JsonNode.class)
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValues(in);
            for (JsonNode head = next(values); head.isObject(); ) {
                String table = head.path("table").asString("");
                require(tables.contains(table));
                head = load(
                        table,
                        head.path("columns")
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList(),
                        values,
                        connection);
            }
            connection.commit();
        }
        // On the embedded database, this is what makes it last.
        database.transaction(() -> {});
        return true;
    }

    /** Returns the value after its rows. Names reach a statement only if the database has them. */
    private static JsonNode load(String table, List<String> columns, Iterator<JsonNode> values, Connection connection)
            throws SQLException {
        Map<String, Integer> types;
        try (Statement statement = connection.createStatement()) {
            types = typesOf(statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0"));
        }
        require(types.keySet().containsAll(columns));
        String sql = "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        table, String.join(", ", columns), String.join(", ", Collections.nCopies(columns.size(), "?")));
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            JsonNode row = next(values);
            for (long rows = 1; row.isArray(); row = next(values), rows++) {
                for (int i = 0; i < columns.size(); i++) {
                    insert.setObject(i + 1, valueOf(row.path(i), Objects.requireNonNull(types.get(columns.get(i)))));
                }
                insert.addBatch();
                if (rows % BATCH_ROWS == 0) {
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
            return row;
        }
    }

    private static @Nullable Object valueOf(JsonNode cell, int type) {
        if (cell.isNull()) {
            return null;
        }
        return switch (type) {
            case Types.BINARY, Types.VARBINARY -> cell.binaryValue();
            case Types.BIGINT, Types.INTEGER -> cell.asLong();
            case Types.DOUBLE -> cell.asDouble();
            case Types.BOOLEAN, Types.BIT -> cell.asBoolean();
            default -> cell.asString();
        };
    }

    private static JsonNode next(Iterator<JsonNode> values) {
        require(values.hasNext());
        return values.next();
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("The dump of news is cut, or is from a later release");
        }
    }

    private static Map<String, Integer> typesOf(ResultSet rows) throws SQLException {
        Map<String, Integer> types = new LinkedHashMap<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            types.put(
                    rows.getMetaData().getColumnName(column), rows.getMetaData().getColumnType(column));
        }
        return types;
    }

    private static List<String> tables(Connection connection) throws SQLException {
        Set<String> tables = new LinkedHashSet<>(REFERRED_TO);
        try (ResultSet found = connection
                .getMetaData()
                .getTables(connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
            while (found.next()) {
                tables.add(found.getString("TABLE_NAME"));
            }
        }
        tables.removeAll(LEFT_OUT);
        return List.copyOf(tables);
    }
}
