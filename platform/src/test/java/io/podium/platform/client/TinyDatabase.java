package io.podium.platform.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Writes an IPv4 database in MaxMind's format. Bytes are kept in strings, one to a character. */
final class TinyDatabase {
    private static final int NODES = 2;
    private static final int SEPARATOR_BYTES = 16;

    private TinyDatabase() {}

    /** 0.0.0.0/1 is unknown, 128.0.0.0/2 is known but has no country, and 192.0.0.0/2 is in Japan. */
    static Path write(Path file) throws IOException {
        return writeEntry(file, map(text("country"), map(text("geoname_id"), uint16(7), text("iso_code"), text("JP"))));
    }

    /** The same, with these names and texts in the entry of 192.0.0.0/2. */
    static Path writeFlat(Path file, String... fields) throws IOException {
        return writeEntry(file, map(Stream.of(fields).map(TinyDatabase::text).toArray(String[]::new)));
    }

    private static Path writeEntry(Path file, String japan) throws IOException {
        String noCountry = map(text("continent"), map(text("code"), text("EU")));
        // A record is the next node, or the node count for "unknown", or else points past the separator to an entry.
        int data = NODES + SEPARATOR_BYTES;
        String tree = record(NODES) + record(1) + record(data) + record(data + noCountry.length());
        String metadata = map(
                text("binary_format_major_version"), uint16(2),
                text("binary_format_minor_version"), uint16(0),
                text("build_epoch"), bytes(1, 2, 1),
                text("database_type"), text("Test-Country"),
                text("description"), map(),
                text("ip_version"), uint16(4),
                text("languages"), bytes(0, 4),
                text("node_count"), bytes(0xc1, NODES),
                text("record_size"), uint16(24));
        String marker = bytes(0xab, 0xcd, 0xef) + "MaxMind.com";
        return Files.writeString(
                file, tree + "\0".repeat(SEPARATOR_BYTES) + noCountry + japan + marker + metadata, ISO_8859_1);
    }

    private static String record(int value) {
        return bytes(0, 0, value);
    }

    private static String map(String... keysAndValues) {
        return bytes(0xe0 + keysAndValues.length / 2) + String.join("", keysAndValues);
    }

    private static String text(String value) {
        return bytes(0x40 | value.length()) + value;
    }

    private static String uint16(int value) {
        return bytes(0xa1, value);
    }

    private static String bytes(int... values) {
        return new String(values, 0, values.length);
    }
}
