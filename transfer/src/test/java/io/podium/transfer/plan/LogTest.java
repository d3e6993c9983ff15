package io.podium.transfer.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.View;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-15T13:05:00Z",
                "2024-03-15 20:05:00.000+07",
                "2024/3/15 18:35 +0530",
                "2024-03-15 13:05:00 UTC",
                "15.03.2024 13:05 GMT",
                "3/15/24 1:05 PM UTC",
                "15/Mar/2024:13:05:00 +0000",
                "Fri, 15 Mar 2024 13:05:00 GMT",
                "March 15, 2024 9:05 am America/New_York",
                "20240315T130500Z",
                "202403151305Z",
                "Fri Mar 15 13:05:00 UTC 2024",
                "Mar 15 2024  1:05PM +00:00",
                "15. März 2024 13:05 UTC",
                "1710507900",
                "1710507900.0",
                "1710507900000",
                "1710507900000000"
            })
    void everySpellingOfATimeIsTheSameInstant(String time) {
        assertThat(Imported.of("videoId\tviewedAt\na\t" + time).views())
                .extracting(View::viewedAtMillis)
                .containsExactly(1_710_507_900_000L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-30T00:00Z",
                "2099-01-01T00:00Z",
                "45366.5",
                "2024-03-15 13:05 CST",
                "0",
                "86400",
                "638461047000000000",
                "2024-03-15 13:05 or so",
                "not before 2024-03-15T13:05Z",
                "soon"
            })
    void anImpossibleTimeIsABadRow(String time) {
        assertThat(Imported.of("videoId,viewedAt\na," + time).faults())
                .singleElement()
                .asString()
                .startsWith("line 2: viewedAt");
    }

    @Test
    void aTimeInDoubtIsSettledByTheFileOrRefused() {
        String doubtful = "videoId,viewedAt\na,01/02/2024 00:00Z\n";
        assertThatThrownBy(() -> Imported.of(doubtful)).hasMessageContainingAll("Line 2", "--date-order");
        assertThatThrownBy(() -> Imported.of("videoId,viewedAt\na,2024-01-02 10:00"))
                .hasMessageContainingAll("Line 2", "--zone");
        assertThat(Imported.of(doubtful + "a,13/02/2024 00:00Z").views().get(0).viewedAtMillis())
                .isEqualTo(Instant.parse("2024-02-01T00:00:00Z").toEpochMilli());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "videoId,viewedAt\na,2024-03-15 08:05",
                "videoId,viewedAt\na,202403150805",
                "videoId,viewedAt\na,2024-03-15 08:05 CDT",
                "Date;Time;Video\n15/03/2024;8:05 AM;a",
                "date,time,video\n2024-03-15,2024-03-15T13:05Z,a",
                "{\"videoId\":{\"$oid\":\"a\"},\"ts\":{\"$date\":{\"$numberLong\":\"1710507900000\"}},\"watchedSec\":NaN}"
            })
    void aLocalOrSplitTimeIsTheSameInstant(String log) {
        assertThat(Imported.inZone(log, "America/Chicago").views())
                .extracting(View::viewedAtMillis)
                .containsExactly(1_710_507_900_000L);
    }

    @Test
    void anAbbreviationSettlesTheHourThatOccursTwice() {
        assertThat(Imported.inZone(
                                "videoId,viewedAt\na,2024-11-03 01:30 CDT\na,2024-11-03 01:30 CST", "America/Chicago")
                        .views())
                .extracting(view -> Instant.ofEpochMilli(view.viewedAtMillis()).toString())
                .containsExactly("2024-11-03T06:30:00Z", "2024-11-03T07:30:00Z");
    }

    @Test
    void sessionsAreNeitherSplitNorMergedByHowTheyWereSaved() {
        Imported imported = Imported.of("""
        videoId,viewedAt,user_id
        a,1700000000,17
        a,1700000001,17.0
        a,1700000002,0
        a,1700000003,0
        a,1700000004,1.23E+11
        a,1700000005,#NAME?
        """);
        assertThat(imported.views())
                .extracting(view -> view.viewedAtMillis() % 10_000)
                .containsExactly(0L, 2000L, 3000L);
        assertThat(imported.faults()).hasSize(2).allMatch(fault -> fault.contains("sessionId has been destroyed"));
    }

    @Test
    void secondsAreReadWithTheFilesDecimalMark() {
        String doubtful = "videoId;viewedAt;watchedSec\nbrief;1700000000;12,125\n";
        assertThatThrownBy(() -> Imported.of(doubtful)).hasMessageContainingAll("Line 2", "--decimal-mark");
        assertThat(Imported.of(doubtful + "a;1700000001;45,5\nb;1700000002;4,55E+01")
                        .views())
                .extracting(view -> view.video().toString())
                .containsExactly("a", "b");
    }

    @Test
    void aLiveStreamCountsAndARowOfSumsDoesNot() {
        Imported imported = Imported.of("""
        videoId,viewedAt,watchedSec,durationSec
        live,1700000000,40,Infinity
        brief,1700000000,10,inf
        sum,1700000000,40,
        Total,,90,
        """);
        assertThat(imported.views()).extracting(view -> view.video().toString()).containsExactly("live");
        assertThat(imported.faults()).singleElement().asString().contains("line 4", "may be a video");
        assertThat(imported.counts().setAside()).isEqualTo(Map.of(RowCounts.Aside.SUM, 1L));
    }

    @Test
    void repeatsAndBriefPlaybacksAreAccountedFor() {
        Imported imported = Imported.of("""
        videoId,viewedAt,sessionId,watchedSec,durationSec
        a,1700000080,s,45,
        a,1700000040,s,45,
        a,1700000000,s,0:45,
        b,1700000000,s,9,10
        c,1700000000,s,29.9,
        """);
        assertThat(imported.views())
                .extracting(view -> view.video() + " " + view.viewedAtMillis() % 100_000)
                .containsExactlyInAnyOrder("a 0", "b 0", "a 80000");
        assertThat(List.of(
                        imported.counts().loadable(),
                        imported.counts().repeats(),
                        imported.counts().tooBrief()))
                .containsExactly(3L, 1L, 1L);
    }
}
