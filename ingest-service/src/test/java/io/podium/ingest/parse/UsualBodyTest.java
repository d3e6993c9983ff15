package io.podium.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UsualBodyTest {
    private static final String VIEW = """
            {"videoId":"v 1","sessionId": "s","watchedSec":45.125,"durationSec":60,"country":"VN","viewedAt":1799150420000}""";
    private static final List<String> BODIES = List.of(
            VIEW,
            " [" + VIEW + ",\n" + VIEW + "]\n",
            "{\"sentAt\":\"2027-01-05T19:00:00Z\",\"views\":[" + VIEW + ",{\"sentAt\":0.5}]}");
    private static final List<String> SPLINTERS = List.of(
            "{",
            "}",
            "[",
            "]",
            "\"",
            ",",
            ":",
            " ",
            "\t",
            "\\",
            "\0",
            "\u007f",
            "é",
            "null",
            "-",
            "0",
            ".",
            "e1",
            "999999",
            "\"views\":[{}],",
            "\"sentAt\":7,",
            ",\"sentAt\":8",
            "\"videoId\":\"\",");

    @Test
    void whateverItReadsAJsonParserReadsTheSame() {
        int usual = 0;
        Random random = new Random(1);
        for (int round = 0; round < 50_000; round++) {
            StringBuilder body = new StringBuilder(BODIES.get(round % BODIES.size()));
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(body.length() + 1);
                String splinter = random.nextInt(4) == 0 ? "" : SPLINTERS.get(random.nextInt(SPLINTERS.size()));
                body.replace(at, at + random.nextInt(random.nextInt(20) == 0 ? 200 : 2), splinter);
            }
            byte[] json = body.toString().getBytes(UTF_8);
            List<PostedView> views = UsualBody.read(json);
            if (views != null) {
                usual++;
                assertThat(views).as("%s", body).isEqualTo(ViewsParser.parseAny(json, false));
            }
        }
        assertThat(usual).isBetween(17_000, 30_000);
    }
}
