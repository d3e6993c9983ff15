package io.podium.transfer.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.Sessions;
import io.podium.core.View;
import io.podium.transfer.read.ReadOptions;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as players, pipelines and CDNs write them. */
class EventLogsTest {
    private static Imported watched(String name, String brief, String enough, String... flags) {
        return Imported.with(
                "video,ts,%s\nbrief,1700000000,%s\nenough,1700000000,%s".formatted(name, brief, enough), flags);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        ms_played,            29999,   30000
        msPlayed,             3185,    61865
        MSPLAYED,             3185,    61865
        watch_time_ms,        0:29,    45 s
        watchtimems,          3185,    61865
        Watch time (minutes), 0.49,    0.5
        hours_watched,        0.008,   0.009
        seconds_played,       3185 ms, 30
        """)
    void theNameOfTheTimeWatchedGivesItsUnitMappedOrNot(String name, String brief, String enough) {
        for (Imported log :
                List.of(watched(name, brief, enough), watched(name, brief, enough, "--column=watchedSec=" + name))) {
            assertThat(log.faults()).isEmpty();
            assertThat(log.logged()).containsExactly("enough world 2023-11-14T22:13:20Z");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"time_played", "playDuration", "engagement_time_msec", "Time spent", "view_time_ms"})
    void aColumnThatMayBeTheTimeWatchedIsNamed(String name) {
        assertThatThrownBy(() -> watched(name, "3185", "61865")).hasMessageContaining("watchedSec=" + name);
        assertThat(watched(name, "3185", "61865", "--column=watchedSec=" + name + ":ms")
                        .views())
                .hasSize(1);
        assertThat(watched(name, "3185", "61865", "--column=watchedSec=").views())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"847220802", "847220802.0", "847220802000", "847220802000000", "847220802000000000"})
    void anEpochTimeMayBeFromBefore2001(String time) {
        assertThat(Imported.of("videoId,viewedAt\na," + time).logged()).containsExactly("a world 1996-11-05T19:06:42Z");
    }

    @Test
    void oneColumnsEpochTimesShareAUnit() {
        Imported mixed = Imported.of("videoId,viewedAt\na,1700000000000\nb,847220802000\nc,847220802");
        assertThat(mixed.views()).hasSize(2);
        assertThat(mixed.faults()).singleElement().asString().contains("line 4", "epoch milliseconds");
        assertThat(Imported.with("videoId,t\na,847220802", "--column=viewedAt=t:ms")
                        .logged())
                .containsExactly("a world 1970-01-10T19:20:20.802Z");
    }

    @Test
    void nestedEventsAreChosenAndReadByPath() {
        String pages = "{\"type\":\"page\",\"views\":7}\n".repeat(2500);
        Imported imported = Imported.with(
                pages + """
                {"type":"view","at":{"t":1700000000},"items":[{"sku":"a"}],"geo":{"country":"VN"},"ua":{"bot":false}}
                {"type":"play","at":{"t":1700000001},"items":[{"sku":7}],"geo":null}
                {"type":"view","at":{"t":1700000002},"items":[{"sku":"c"}],"ua":{"bot":true}}
                """,
                "--column=videoId=items.0.sku",
                "--column=viewedAt=at.t",
                "--where=type=view",
                "--where=type=play",
                "--where=ua.bot!=TRUE");
        assertThat(imported.faults()).isEmpty();
        assertThat(imported.logged()).containsExactly("a VN 2023-11-14T22:13:20Z", "7 world 2023-11-14T22:13:21Z");
        assertThat(imported.counts().unwanted()).isEqualTo(2501);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"video,ts,type\na,1700000000,view", "{\"video\":\"a\",\"ts\":1700000000,\"type\":\"view\"}"})
    void aMisspeltConditionIsAnErrorThoughEveryRowWouldMeetIt(String log) {
        assertThatThrownBy(() -> Imported.with(log, "--where=tpye!=page")).hasMessageContainingAll("tpye", "--where");
    }

    @Test
    void aCloudFrontLogIsInUtcWithItsEscapesUndone() {
        String log = """
                #Version: 1.0
                #Fields: date time c-ip cs-uri-stem sc-status time-taken c-country
                2026-12-20\t10:00:00\t192.0.2.1\t/w/a+b%2520c\t200\t0.1\tVN
                2026-12-20\t10:00:30\t192.0.2.1\t/w/a+b%2520c\t200\t0.1\tVN
                2026-12-20\t10:00:31\t192.0.2.2\t/w/gone\t404\t0.1\t-
                #Version: 1.0
                #Fields: date time c-ip cs-uri-stem sc-status time-taken c-country
                2026-12-20\t11:00:00\t192.0.2.2\t/w/d\t200\t0.1\t-
                """;
        ReadOptions read = Imported.readOptions(
                "--column=videoId=cs-uri-stem", "--column=sessionId=c-ip", "--where=sc-status=200");
        Imported imported = Imported.of(
                log.getBytes(StandardCharsets.UTF_8),
                read,
                Imported.options(null, null, "", false),
                views -> new BitSet());
        assertThat(imported.faults()).isEmpty();
        assertThat(imported.logged())
                .containsExactly("/w/a+b%20c VN 2026-12-20T10:00:00Z", "/w/d world 2026-12-20T11:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s", ""})
    void aPlaybackCountsOnceHoweverManyHeartbeatsItSends(String session) {
        String heartbeats = IntStream.rangeClosed(1, 120)
                .mapToObj(beat -> "a,%d,%s,p%d,%d\n"
                        .formatted(1_700_000_000 + 10 * beat, session, (beat - 1) / 60, 10 * ((beat - 1) % 60 + 1)))
                .collect(Collectors.joining());
        assertThat(Imported.of("videoId,viewedAt,sessionId,playbackId,watchedSec\n" + heartbeats)
                        .logged())
                .containsExactly("a world 2023-11-14T22:13:50Z", "a world 2023-11-14T22:23:50Z");
    }

    @Test
    void aViewKeepsItsPlaybackForTheCounterToMatchWithOtherFiles() {
        assertThat(Imported.of("videoId,viewedAt,playbackId\na,1700000000,p").views())
                .extracting(View::playback)
                .containsExactly(Sessions.hash("p"));
    }

    @Test
    void aNewPlaybackDoesNotLiftTheRepeatRule() {
        assertThat(Imported.of("videoId,viewedAt,sessionId,playbackId\na,1700000000,s,1\na,1700000059,s,2")
                        .views())
                .hasSize(1);
    }
}
