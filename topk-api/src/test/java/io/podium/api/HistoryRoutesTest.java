package io.podium.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shape of the answers. The counter's own tests and the system tests hold their numbers against a recount. */
class HistoryRoutesTest {
    private static ApiServer api;

    @BeforeAll
    static void start() {
        api = new ApiServer(new ScriptedCounter());
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    @Test
    void aWeekThatChangesTheClockRunsFromMidnightToMidnightAndSaysWhatItLacks() {
        assertThat(api.json("/v1/charts/2024-w10?country=vn&tag=Live")).isEqualTo(ApiServer.parse("""
                {"period": "2024-W10", "zone": "America/New_York", "previous": "2024-W09", "next": "2024-W11",
                 "country": "VN", "filter": {"tag": "live"}, "from": "2024-03-04T05:00:00Z", "until": "2024-03-11T04:00:00Z",
                 "to": "2025-01-05T10:05:30Z", "completeSince": "2024-03-10T05:00:00Z",
                 "videos": [{"rank": 1, "videoId": "charted", "views": 6325, "previousRank": 1}]}"""));
        assertThat(api.json("/v1/charts/this-year?details=true").get("next").isNull())
                .isTrue();
        assertThat(ApiServer.header(api.get("/v1/charts/yesterday"), "Cache-Control"))
                .isEqualTo(ApiServer.CACHEABLE);
    }

    @Test
    void trendingGivesTheScoreWithWhatItRestsOn() {
        assertThat(api.json("/v1/trending").get("videos")).isEqualTo(ApiServer.parse("""
                [{"rank": 1, "videoId": "charted", "views": 20, "expected": 0.0, "score": 6.325}]"""));
    }

    @Test
    void daysBeforeTheHistoryBeganAreUnknownAndLaterOnesAreZero() {
        assertThat(api.json("/v1/videos/a%2Fb/history?from=2024-03-09&to=2024-03-11T12:00:00Z"))
                .isEqualTo(ApiServer.parse("""
                {"videoId": "a/b", "step": "day", "country": null, "zone": "America/New_York", "to": "2025-01-05T10:05:30Z",
                 "points": [{"at": "2024-03-09T05:00:00Z", "views": null}, {"at": "2024-03-10T05:00:00Z", "views": 0},
                            {"at": "2024-03-11T04:00:00Z", "views": 4}]}"""));
        assertThat(api.json("/v1/channels/UC1/history?step=minute").get("points"))
                .hasSize(1440);
        assertThat(api.json("/v1/videos/a/history?step=hour").get("points")).hasSize(720);
    }

    @Test
    void viewsOfNoKnownCountryHaveARowOfTheirOwn() {
        assertThat(api.json("/v1/channels/UC1/countries?window=1h").get("countries"))
                .isEqualTo(ApiServer.parse("[{\"country\": null, \"views\": 4}]"));
        assertThat(api.json("/v1/channels/UC1/views").get("windows").get("1h").asInt())
                .isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/charts/2027-W54                               | period must be
            /v1/charts/2027-02-30                             | period must be
            /v1/charts/1969                                   | period must be
            /v1/charts/today?window=1h                        | no parameter window
            /v1/trending?from=2027-01-05                      | no parameter from
            /v1/trending?Country=VN                           | Did you mean country
            /v1/videos/a/history?step=week                    | step must be
            /v1/videos/a/history?from=2027-01-05T09:00        | from must be a date
            /v1/videos/a/history?from=2024-01-02&to=2024-01-02 | from must be before
            /v1/videos/a/history?from=2000-01-01              | at most 2000 points
            /v1/videos/a/history?step=minute&to=2024-01-02    | kept for a day
            /v1/channels/a/history?window=7d                  | no parameter window
            """)
    void aRequestThatWouldMisleadIsRefused(String path, String cause) {
        assertThat(api.refusal(path, 400)).contains(cause);
    }
}
