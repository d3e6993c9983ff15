package io.podium.peers.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.TopKList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;

/** How the race reads a job's lists: it writes a key such as {@code 1h:VN} to the job's input, and gets a line back. */
public final class ListAnswers {
    /** Begins an answer, which tells it from the job's other output. The list follows in Base64, if there is one. */
    public static final String MARK = "LIST ";

    private ListAnswers() {}

    /** Answers until the input ends, and then ends the process. */
    public static void serve(Function<ListKey, Optional<TopKList>> lists) throws IOException {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            int colon = line.indexOf(':');
            ListKey key = new ListKey(
                    Window.parse(line.substring(0, colon)).orElseThrow(),
                    Country.parse(line.substring(colon + 1)).orElse(Country.WORLD));
            System.out.println(MARK
                    + lists.apply(key)
                            .map(list -> Base64.getEncoder().encodeToString(list.encode()))
                            .orElse(""));
        }
        System.exit(0);
    }
}
