package io.podium.news.common.db;

import static java.util.stream.Collectors.toMap;

import java.util.Map;

/** The {@code read_filters} table. */
public record ReadFilterTable(Database database) {
    /** By fortnight. */
    public Map<Long, byte[]> since(String reader, long fortnight) {
        return database
                .sql(
                        "SELECT fortnight, bits FROM read_filters WHERE reader_id = ? AND fortnight >= ?",
                        reader,
                        fortnight)
                .query((row, number) -> Map.entry(row.getLong("fortnight"), row.getBytes("bits")))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** False if there is one already. */
    public boolean insert(String reader, long fortnight, byte[] bits) {
        return database.update(
                "INSERT INTO read_filters (reader_id, fortnight, bits) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                reader,
                fortnight,
                bits);
    }

    public void put(String reader, long fortnight, byte[] bits) {
        if (!insert(reader, fortnight, bits)) {
            database.update(
                    "UPDATE read_filters SET bits = ? WHERE reader_id = ? AND fortnight = ?", bits, reader, fortnight);
        }
    }

    public void deleteOf(String reader) {
        database.update("DELETE FROM read_filters WHERE reader_id = ?", reader);
    }

    public void deleteBefore(long fortnight) {
        database.update("DELETE FROM read_filters WHERE fortnight < ?", fortnight);
    }
}
