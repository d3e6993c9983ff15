package io.podium.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static String dryRun(int exitCode, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        String[] all = Stream.concat(Stream.of("import", "--dry-run"), Stream.of(arguments))
                .toArray(String[]::new);
        assertThat(Podium.commandLine().setOut(out).setErr(out).execute(all))
                .as(text::toString)
                .isEqualTo(exitCode);
        return text.toString();
    }

    @Test
    void aDryRunShowsTheFirstRowsAsTheyAreUnderstood() throws IOException {
        String log = file("log", "video,ts,ms_played,country\n" + "a\u202E,13/02/2024 07:00,3185,US-CA\n".repeat(9));
        assertThat(dryRun(0, log, "--zone=+07:00"))
                .contains(
                        "watchedSec from \"ms_played\" in milliseconds",
                        "viewedAt 2024-02-13T00:00:00Z, country US, watchedSec 3.185 (too brief)",
                        "line 6: ")
                .doesNotContain("line 7: ", "\u202E");
    }

    @Test
    void aRefusalNamesTheWaysOut() throws IOException {
        String days = file("days", "date,video,views\n2026-12-01,a,3\n2026-12-02,a,3\n");
        assertThat(dryRun(1, days)).contains("--daily", "--duplicates");
        assertThat(dryRun(1, days, "--where", "video=b")).contains("No row has video=b");
        assertThat(dryRun(1, days, "--where", "video")).contains("NAME=VALUE");
        assertThat(dryRun(1, days, "--totals-include-log")).contains("needs both files");
        assertThat(dryRun(1, days, days, "--totals-include-log")).contains("one with viewedAt and no views");
        assertThat(dryRun(2, days, "--dayly")).contains("Unknown argument --dayly");
    }

    @Test
    void totalsAndTheirLogEachTakeTheColumnsThatTheyHave() throws IOException {
        String totals = file("totals", "item,views\na,5\n");
        String log = file("log", "{\"media\":{\"key\":\"a\"},\"ts\":1700000000,\"type\":\"view\"}");
        assertThat(dryRun(
                        0,
                        totals,
                        "--totals-include-log",
                        log,
                        "--column=videoId=item",
                        "--column=videoId=media.key",
                        "--where=type=view"))
                .contains("come off the totals: 1.");
        assertThat(dryRun(
                        1,
                        totals,
                        log,
                        "--totals-include-log",
                        "--column=videoId=item",
                        "--column=videoId=media.key",
                        "--column=country=geo"))
                .contains("Neither file has a column \"geo\"");
    }
}
