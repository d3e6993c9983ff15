package io.podium.system.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.count.VideoCounts;
import io.podium.testing.Recount;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * The client's own record of every acknowledged view. It never looks at Kafka, so comparing with it shows that
 * acknowledged means kept, and kept means counted once.
 */
public final class AcknowledgedViews {
    private static final int BATCH = 1000;

    private final Recount recount = new Recount();
    private final Set<Country> countries = new TreeSet<>(Set.of(Country.WORLD));
    private final Set<VideoId> videos = new TreeSet<>();

    public synchronized void post(Http ingest, List<Playback> views) {
        for (int from = 0; from < views.size(); from += BATCH) {
            List<Playback> batch = views.subList(from, Math.min(views.size(), from + BATCH));
            ingest.post(batch);
            batch.forEach(view -> add(view.toView(), System.currentTimeMillis()));
        }
    }

    public synchronized void add(View view, long loggedByMillis) {
        recount.add(view, loggedByMillis);
        countries.add(view.country());
        videos.add(view.video());
    }

    /** For commands and for checks of the past, while nothing is being posted. */
    public Recount recount() {
        return recount;
    }

    public synchronized long counted() {
        return recount.counted();
    }

    public synchronized long repeats() {
        return recount.repeats();
    }

    /** Waits until the lists cover every view so far, then compares every window of every country that had one. */
    public synchronized void assertListsExact(Http api) {
        Instant now = Instant.now();
        for (Country country : countries) {
            for (Window window : Window.EVERY) {
                Chart.readAfter(api, window, country, now).assertEquals(recount);
            }
        }
    }

    /** Compares every video's count in every window. Owners that are moving answer 503 or stale, so it asks again. */
    public synchronized void assertCountsExact(Http api, Country country) {
        Instant now = Instant.now();
        List<VideoId> all = List.copyOf(videos);
        for (int from = 0; from < all.size(); from += VideoCounts.MAX_VIDEOS) {
            List<VideoId> asked = all.subList(from, Math.min(all.size(), from + VideoCounts.MAX_VIDEOS));
            String path = asked.stream()
                    .map(id -> "&id=" + URLEncoder.encode(id.toString(), UTF_8))
                    .collect(joining("", "/v1/videos?country=" + country.code(), ""));
            Patience.await("the counts of " + asked.get(0) + " and others")
                    .untilAsserted(() -> assertCounts(api.json(path).path("videos"), asked, country, now));
        }
    }

    private void assertCounts(JsonNode answer, List<VideoId> asked, Country country, Instant logged) {
        record Span(Window window, Instant to) {}
        Map<Span, Map<VideoId, Long>> recounted = new HashMap<>();
        assertThat(answer.size()).isEqualTo(asked.size());
        for (int i = 0; i < asked.size(); i++) {
            JsonNode video = answer.get(i);
            Instant to = Instant.parse(video.path("to").asString());
            assertThat(to).isAfter(logged);
            for (Window window : Window.EVERY) {
                Instant from = window == Window.ALL ? null : Instant.ofEpochMilli(window.fromMillis(to.toEpochMilli()));
                JsonNode served = window == Window.ALL
                        ? video.path("views")
                        : video.path("windows").path(window.label());
                assertThat(served.asLong())
                        .as("%s in %s of %s", asked.get(i), window.label(), country)
                        .isEqualTo(recounted
                                .computeIfAbsent(new Span(window, to), span -> recount.counts(country, from, to))
                                .getOrDefault(asked.get(i), 0L));
            }
        }
    }
}
