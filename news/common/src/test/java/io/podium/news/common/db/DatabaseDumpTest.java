package io.podium.news.common.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.news.common.source.Source;
import io.podium.testing.Engine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseDumpTest {
    private static final Source SOURCE = Source.of("https://a.test/", "'); --", "Thời sự", "VN", "Asia/Ho_Chi_Minh");
    private static final byte[] BITS = {0, -1, 7};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"H2, POSTGRESQL", "POSTGRESQL, H2"})
    void aDumpMovesBetweenEnginesWholeOrNotAtAll(Engine from, Engine to) throws Exception {
        try (Database old = open(from);
                Database next = open(to)) {
            new SourceTable(old, Clock.systemUTC()).put(List.of(SOURCE), false);
            old.sql("INSERT INTO read_filters VALUES ('reader', 3, ?)")
                    .param(BITS)
                    .update();
            old.sql("INSERT INTO story_topics VALUES (-9007199254740993, 'world', 0.1)")
                    .update();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            new DatabaseDump(old).write(out);
            byte[] dump = out.toByteArray();
            byte[] cut = Arrays.copyOf(dump, dump.length - "null".length());
            SourceTable sources = new SourceTable(next, Clock.systemUTC());

            assertThatThrownBy(() -> new DatabaseDump(next).load(new ByteArrayInputStream(cut)))
                    .isInstanceOf(IllegalArgumentException.class);
            assertThat(sources.after(-1, 10)).isEmpty();

            assertThat(new DatabaseDump(next).load(new ByteArrayInputStream(dump)))
                    .isTrue();
            assertThat(sources.after(-1, 10))
                    .extracting(SourceTable.SourceStatus::source)
                    .containsExactly(SOURCE);
            assertThat(next.sql("SELECT bits FROM read_filters")
                            .query(byte[].class)
                            .single())
                    .isEqualTo(BITS);
            assertThat(next.sql("SELECT story_id FROM story_topics WHERE heat = 0.1")
                            .query(Long.class)
                            .single())
                    .isEqualTo(-9007199254740993L);
        }
    }

    private Database open(Engine engine) throws Exception {
        Path own = Files.createDirectory(folder.resolve(engine.name()));
        return Database.open(DatabaseSettings.of(engine.newDatabase(own, DatabaseSettings::embeddedIn)));
    }
}
