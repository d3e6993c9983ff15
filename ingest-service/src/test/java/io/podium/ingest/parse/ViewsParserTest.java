package io.podium.ingest.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.podium.ingest.Gzip;
import io.podium.ingest.parse.BadBodyException.Fault;
import io.podium.ingest.parse.PostedView.Fields;
import io.podium.ingest.parse.PostedView.Unreadable;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewsParserTest {
    private static final String NDJSON = "Application/X-NDJSON; charset=utf-8";

    @Test
    void readsEveryFieldAndSkipsUnknownOnes() {
        assertThat(parse("""
                {'extra': {'videoId': 'no', 'views': [1]}, 'videoId': 12345678901234567890123, 'sessionId': 7, 'views': 9,
                 'watchedSec': 4.5e1, 'durationSec': 60, 'country': 'vn', 'viewedAt': 1000.9, 'sentAt': '1970-01-01T00:00:02Z'}
                """))
                .containsExactly(new Fields("12345678901234567890123", "7", null, 45, 60, "vn", 1000, 2000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'sentAt':5,'views':[{},{'sentAt':6}]}", "{'views':[{},{'sentAt':6}],'x':[],'sentAt':5}"})
    void envelopeStampsItsViewsWhereverSentAtStands(String body) {
        assertThat(parse(body))
                .extracting(view -> ((Fields) view).sentAtMillis())
                .containsExactly(5L, 6L);
    }

    @Test
    void lineThatIsNotJsonSpoilsOnlyItself() {
        String body = "\uFEFF{\"videoId\":\"a\"}\r\n\r\n{\"videoId\":\n{} oops\n{\"videoId\":\"b\"}";

        assertThat(ViewsParser.parse(body.getBytes(UTF_8), NDJSON, null))
                .extracting(report -> report instanceof Fields view ? view.videoId() : "spoilt")
                .containsExactly("a", "spoilt", "spoilt", "b");
    }

    @Test
    void entryThatIsNoObjectKeepsItsPlace() {
        assertThat(parse("[[{},{}], null, {}]"))
                .extracting(report -> report instanceof Unreadable)
                .containsExactly(true, true, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "videoId=hush", "{} hush", "[{},]", "{'a':hush}", "{'views':[{}", "[{}}"})
    void bodyThatIsNotJsonIsRefusedWithoutBeingQuoted(String body) {
        assertThat(refusal(Fault.MALFORMED, () -> parse(body)))
                .hasMessageContaining("JSON")
                .hasMessageNotContaining("hush");
    }

    @Test
    void depthNumbersAndNamesAreLimited() {
        assertThat(parse("{'x':" + "[".repeat(63) + "]".repeat(63) + "}")).hasSize(1);
        assertThat(parse("{'" + "n".repeat(1024) + "':" + "9".repeat(1024) + "}"))
                .hasSize(1);

        for (String body : List.of(
                "{'x':" + "[".repeat(64) + "]".repeat(64) + "}",
                "[".repeat(ViewsParser.MAX_BYTES),
                "{'watchedSec':" + "9".repeat(1025) + "}",
                "{'watchedSec':0." + "9".repeat(500_000) + "}",
                "{'" + "n".repeat(1030) + "':1}")) {
            assertThat(refusal(Fault.MALFORMED, () -> parse(body))).hasMessageContaining("at most 64 deep");
        }
    }

    @Test
    void viewsAreLimitedInEveryForm() {
        assertThat(parse("[" + "{},".repeat(999) + "{}]")).hasSize(1000);

        for (String body : List.of("[" + "0,".repeat(1000) + "0]", "{'views':[{}]}".repeat(1001))) {
            assertThat(refusal(Fault.TOO_LARGE, () -> parse(body))).hasMessageContaining("1,000 views");
        }
        assertThat(refusal(
                        Fault.TOO_LARGE,
                        () -> ViewsParser.parse("x\n".repeat(1001).getBytes(UTF_8), NDJSON, null)))
                .hasMessageContaining("1,000 views");
    }

    @Test
    void sizeIsMeasuredAfterDecompression() {
        String full = "{}" + " ".repeat(ViewsParser.MAX_BYTES - 2);

        assertThat(ViewsParser.parse(Gzip.of(full), null, "GZIP")).hasSize(1);
        assertThat(refusal(Fault.TOO_LARGE, () -> ViewsParser.parse(Gzip.of(full + " "), null, "gzip")))
                .hasMessageContaining("1 MiB");
        byte[] gigabyte = repeat(Gzip.of(full), 1000);
        assertThat(Decompression.decode(gigabyte, "gzip", ViewsParser.MAX_BYTES))
                .hasSize(ViewsParser.MAX_BYTES + 1);
    }

    @Test
    void brokenGzipIsRefused() {
        byte[] whole = Gzip.of("{}");

        for (byte[] body :
                List.of("{}".getBytes(UTF_8), Arrays.copyOf(whole, whole.length - 1), repeat(Gzip.of(""), 50_000))) {
            assertThat(refusal(Fault.MALFORMED, () -> ViewsParser.parse(body, null, "gzip")))
                    .hasMessageContaining("gzip");
        }
    }

    private static List<PostedView> parse(String singleQuoted) {
        return ViewsParser.parse(singleQuoted.replace('\'', '"').getBytes(UTF_8), null, null);
    }

    private static byte[] repeat(byte[] bytes, int times) {
        return new String(bytes, ISO_8859_1).repeat(times).getBytes(ISO_8859_1);
    }

    private static Throwable refusal(Fault expected, ThrowingCallable parsing) {
        BadBodyException refusal = catchThrowableOfType(BadBodyException.class, parsing);
        assertThat(refusal).isNotNull().extracting(BadBodyException::fault).isEqualTo(expected);
        return refusal;
    }
}
