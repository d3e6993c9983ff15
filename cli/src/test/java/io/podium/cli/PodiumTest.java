package io.podium.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodiumTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rum                                  | 2 | Unknown argument rum. See 'podium --help'.
            run --prot=hunter2                   | 2 | Unknown argument --prot. See 'podium run --help'.
            run --podium.partitions 4            | 2 | as --podium.partitions=VALUE
            run --port many                      | 2 | '--port'
            top --format xml                     | 2 | '--format'
            top --url ftp://127.0.0.1            | 1 | --url must be an http or https address
            status --url a:hunter2@127.0.0.1     | 1 | --url must be an http or https address
            import a.csv --zone Mars             | 2 | a region such as Asia/Ho_Chi_Minh
            import a.csv --encoding ansi         | 2 | such as windows-1252
            import no-such.csv                   | 1 | Cannot read no-such.csv
            hide caf\uFFFD                       | 1 | LC_ALL=C.UTF-8
            run --source-topic t --column id=x   | 1 | must begin with one of videoId
            run --where type=view                | 1 | --source-topic playback
            run --port 70000                     | 1 | must be from 0 to 65535
            run --podium.redis.pasword=hunter2   | 1 | Did you mean podium.redis.password?
            news api                             | 1 | Give --redis URL
            news                                 | 2 | podium news --help
            news cluster no-such.jsonl           | 1 | Cannot read no-such.jsonl
            run --feeds no-such.opml             | 1 | Cannot read no-such.opml
            counter                              | 1 | Give --redis URL
            api                                  | 1 | Give --redis URL
            ingest --port 9 --management-port 9  | 1 | Give each a port of its own.
            """)
    void mistakeGivesOneLineAndNoSecret(String arguments, int exitCode, String message) {
        StringWriter err = new StringWriter();

        int exit = Podium.commandLine().setErr(new PrintWriter(err)).execute(arguments.split(" ", -1));

        assertThat(err.toString())
                .hasLineCount(1)
                .startsWith("podium: ")
                .contains(message)
                .doesNotContain("hunter2");
        assertThat(exit).isEqualTo(exitCode);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-hX9", "-VX9", "-x7Kq", "--a_b", "@list", "help"})
    void anIdIsNotTakenForAnOption(String id) {
        assertThat(Podium.commandLine()
                        .parseArgs("hide", id, "--patience", "1")
                        .subcommand()
                        .commandSpec()
                        .positionalParameters()
                        .get(0)
                        .<String>getValue())
                .isEqualTo(id);
    }
}
