package io.podium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterCommandTest {
    private static final String CLEAN = """
        {"id": "a", "title": "Storm Marlow floods Port Ansel", "story": "x", "published": "2027-01-05T10:00:00Z"}
        {"id": "b", "title": "Kestrel probe finds lunar ice", "story": "y"}
        {"id": "c", "title": "Port Ansel flooded by Storm Marlow", "story": "x"}
        """;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private int cluster(String text, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("articles.jsonl"), text, charset);
        return Podium.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err, true))
                .execute("news", "cluster", file.toString());
    }

    static Stream<String> spellings() {
        return Stream.of(
                CLEAN,
                "\n" + CLEAN.replace("\n", "\r\n\r\n"),
                CLEAN.replace("title", "Title"),
                "[" + CLEAN.strip().replace('\n', ',') + "]",
                CLEAN.replace("2027-01-05T10:00:00Z", "5 Jan 2027 10:00"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void printsEachArticlesStoryAndTheScores(String text) throws IOException {
        assertThat(cluster(text, UTF_8)).isZero();
        assertThat(cluster(text, StandardCharsets.UTF_16)).isZero();

        assertThat(out).hasToString("a\ta\nb\tb\nc\ta\n".repeat(2));
        assertThat(err.toString()).contains("precision 1.000, recall 1.000, F1 1.000");
    }

    @Test
    void theLabelsChangeOnlyTheScores() throws IOException {
        cluster(CLEAN.replace("\"y\"", "\"x\""), UTF_8);

        assertThat(out).hasToString("a\ta\nb\tb\nc\ta\n");
        assertThat(err.toString()).contains("recall 0.556");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"id": "a", "title": "Again"}                           | has the id of an earlier line
        {"id": "d"}                                             | an id and a title
        {"id": "d", "title": "T", "published": "01/02/2027"}    | could be read two ways
        id,title                                                | is not UTF-8 JSON Lines
        """)
    void aBadLineIsNamed(String line, String message) throws IOException {
        assertThat(cluster(CLEAN + line, UTF_8)).isOne();

        assertThat(err.toString())
                .hasLineCount(1)
                .containsIgnoringCase("line 4")
                .contains(message);
        assertThat(out.toString()).isEmpty();
    }
}
