package io.podium.news.common.db;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.testing.Engine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class MigrationTest {
    private static final List<String> ROWS = List.of(
            "topics VALUES ('world', 'World')",
            "sources VALUES (7, 'https://a.test/', 'Post', '', 'world', 'VN', 'UTC', 5, 1, 4, 0, '', NULL)",
            "subscriptions VALUES (7, 'https://hub.test/', 'https://a.test/', 'key', 'secret', 1, 2)",
            "domains VALUES ('a.test', 1, 2)",
            "articles VALUES (1, 1, 7, 'https://a.test/1', 'First', 'Lead', '', 10, 11, TRUE, TRUE, FALSE),"
                    + " (2, 1, 7, 'https://a.test/2', 'Merged', '', '', 12, 13, TRUE, TRUE, FALSE),"
                    + " (3, 1, 7, '', '', '', '', 14, 15, FALSE, FALSE, TRUE)",
            "stories VALUES (1, 1, 'world', 'VN', 10, 10, 2, 1, '', 9, 1.5)",
            "story_edits (story_id, merge_into, split_off) VALUES (1, 2, '')",
            "readers VALUES ('reader', '{}', '{}')");

    /** The first migration is the schema of release 0.1.0, and Flyway refuses to run if it has been changed. */
    @ParameterizedTest
    @EnumSource(Engine.class)
    void whatTheFirstReleaseStoredOpensWhole(Engine engine, @TempDir Path folder) {
        String url = engine.newDatabase(folder, DatabaseSettings::embeddedIn);
        Map<String, List<Map<String, Object>>> before = new HashMap<>();
        try (SingleConnectionDataSource old = new SingleConnectionDataSource(url, true)) {
            Flyway.configure()
                    .dataSource(url, null, null)
                    .locations("classpath:podium-news/migrations")
                    .target("1")
                    .load()
                    .migrate();
            JdbcTemplate sql = new JdbcTemplate(old);
            for (String row : ROWS) {
                sql.update("INSERT INTO " + row);
                String query = "SELECT * FROM " + row.split(" ", -1)[0] + " ORDER BY 1";
                before.put(query, sql.queryForList(query));
            }
        }

        try (Database database = Database.open(DatabaseSettings.of(url))) {
            before.forEach((query, rows) -> {
                rows.forEach(row -> row.remove("named_story"));
                assertThat(database.sql(query).query().listOfRows())
                        .zipSatisfy(rows, (now, then) -> assertThat(now).containsAllEntriesOf(then));
            });
            database.stories().refresh(List.of(1L));
            assertThat(database.stories().find(List.of(1L, 2L, 3L)).values())
                    .hasSize(3)
                    .allSatisfy(card -> {
                        assertThat(card.getTitle()).isEqualTo("First");
                        assertThat(card.getFormerIdsList()).containsExactly(2L);
                    });
        }
    }
}
