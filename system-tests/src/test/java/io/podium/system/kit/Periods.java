package io.podium.system.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.list.ListFilter;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.time.ChartPeriod;
import io.podium.testing.Recount;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Holds charts of periods and histories, as the API serves them, against a recount. */
public record Periods(Http api, Recount recount) {
    /** Waits for an answer that covers everything logged up to the instant. */
    public JsonNode readAfter(String path, Instant logged) {
        return Patience.await(path + " to pass " + logged)
                .until(
                        () -> api.jsonOnceAvailable(path),
                        answer -> instant(answer, "to").isAfter(logged));
    }

    /** Its span, its entries and their previous ranks. */
    public JsonNode assertChart(ChartPeriod period, Country country, Instant logged) {
        JsonNode chart = readAfter("/v1/charts/" + period + "?k=1000&country=" + country.code(), logged);
        Instant to = instant(chart, "to");
        assertThat(instant(chart, "from")).isEqualTo(recount.startOf(period.first()));
        assertThat(Chart.of(null, chart).entries())
                .as("%s in %s", period, country)
                .isEqualTo(expected(period, country, to));
        List<VideoId> before = expected(period.plus(-1), country, to).stream()
                .map(Ranking.Entry::video)
                .toList();
        assertThat(chart.path("videos"))
                .allSatisfy(video -> assertThat(video.path("previousRank").asInt(0))
                        .isEqualTo(
                                before.indexOf(VideoId.of(video.path("videoId").asString())) + 1));
        return chart;
    }

    private List<Ranking.Entry> expected(ChartPeriod period, Country country, Instant to) {
        return recount.chart(
                country,
                ListFilter.NONE,
                recount.startOf(period.first()),
                recount.startOf(period.plus(1).first()),
                to,
                TopKList.MAX_K);
    }

    /** The {@code span} is further parameters, each with its ampersand. */
    public JsonNode assertHistory(VideoId video, ChronoUnit step, String span, Instant logged) {
        String name = step.name().toLowerCase(Locale.ROOT).replace("s", "");
        JsonNode history = readAfter(
                "/v1/videos/" + URLEncoder.encode(video.toString(), UTF_8) + "/history?step=" + name + span, logged);
        Map<Instant, Long> expected = recount.history(video::equals, Country.WORLD, step, instant(history, "to"));
        assertThat(history.path("points"))
                .filteredOn(point -> point.hasNonNull("views"))
                .isNotEmpty()
                .allSatisfy(point -> assertThat(point.path("views").asLong())
                        .as("%s at %s", video, point)
                        .isEqualTo(expected.getOrDefault(instant(point, "at"), 0L)));
        return history;
    }

    public static Instant instant(JsonNode json, String field) {
        return Instant.parse(json.path(field).asString());
    }
}
