package io.podium.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.time.ChartPeriod;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Http;
import io.podium.system.kit.Periods;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import io.podium.system.kit.ShiftedClock;
import io.podium.testing.Recount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** A {@code podium run} on the fixture's dates, with its commands. */
record Installation(Release podium, ShiftedClock clock, PodiumProcess run, Http http) {
    static Installation startedAt(Instant start, Release release, String... options) {
        ShiftedClock clock = ShiftedClock.startingAt(start);
        Release podium = clock.set(release);
        PodiumProcess run = podium.start(
                Stream.concat(Stream.of("run", "--port=0"), Stream.of(options)).toArray(String[]::new));
        Http http = run.awaitUrl();
        return new Installation(podium.with("PODIUM_URL", http.url()), clock, run, http);
    }

    void assertListsEqual(Recount recount) {
        Instant now = clock.now();
        for (String country : Past.COUNTRIES) {
            for (Window window : Window.EVERY) {
                Chart.readAfter(http, window, Past.country(country), now).assertEquals(recount);
            }
        }
        Periods periods = new Periods(http, recount);
        periods.assertChart(
                ChartPeriod.around(LocalDate.ofInstant(now, ZoneOffset.UTC), ChronoUnit.WEEKS), Country.WORLD, now);
        assertThat(periods.assertHistory(
                                VideoId.of(Past.VIDEOS.get(0)),
                                ChronoUnit.DAYS,
                                "&from=" + now.minus(Duration.ofDays(60)),
                                now)
                        .at("/points/0/views")
                        .isNull())
                .as("a day from before the buckets")
                .isTrue();
    }

    /** Clicks on an article. The session is fixed, so a second click within a minute is a repeat. */
    void click(String article) {
        assertThat(Http.send(http.request("/r/" + article + "?s=reader").header("User-Agent", "Mozilla/5.0"))
                        .statusCode())
                .isEqualTo(302);
    }

    /** Sends a request that must succeed, with the token in that file of the working folder. */
    String send(String tokenFile, String method, String path, String body) {
        try {
            String token = Files.readString(podium.workingFolder().resolve(tokenFile));
            HttpResponse<String> answer = Http.sendOnceAvailable(http.request(path)
                    .header("Authorization", "Bearer " + token.strip())
                    .method(method, BodyPublishers.ofString(body)));
            assertThat(answer.statusCode()).as(answer::body).isBetween(200, 202);
            return answer.body();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String asAdmin(String method, String path, String body) {
        return send("podium-data/admin-token", method, path, body);
    }
}
