package io.podium.system.kit;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.testing.Recount;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A list at its full length, as the API served it. */
public record Chart(ListKey key, Instant from, Instant to, List<Ranking.Entry> entries) {
    public static Chart read(Http api, Window window, Country country) {
        ListKey key = new ListKey(window, country);
        return of(key, api.json(path(key, TopKList.MAX_K)));
    }

    public static String path(ListKey key, int k) {
        return "/v1/top?window=%s&country=%s&k=%d%s"
                .formatted(
                        key.window().label(),
                        key.country().code(),
                        k,
                        key.filter().isNone() ? "" : "&" + key.filter());
    }

    public static Chart of(ListKey key, JsonNode list) {
        return new Chart(
                key,
                list.hasNonNull("from") ? Instant.parse(list.path("from").asString()) : null,
                Instant.parse(list.path("to").asString()),
                list.path("videos")
                        .valueStream()
                        .map(video -> new Ranking.Entry(
                                VideoId.of(video.path("videoId").asString()),
                                video.path("views").asLong()))
                        .toList());
    }

    /** Waits for a list that covers everything logged up to the instant. */
    public static Chart readAfter(Http api, Window window, Country country, Instant logged) {
        return readAfter(api, new ListKey(window, country), logged);
    }

    public static Chart readAfter(Http api, ListKey key, Instant logged) {
        // Its first entry alone is far cheaper to ask for again and again.
        String head = path(key, 1);
        Patience.await(key.toString()).until(() -> api.status(head) == 200);
        Patience.await(key + " to pass " + logged)
                .until(() -> of(key, api.json(head)).to.isAfter(logged));
        return Patience.await("the whole of " + key)
                .until(
                        () -> of(key, api.jsonOnceAvailable(path(key, TopKList.MAX_K))),
                        chart -> chart.to.isAfter(logged));
    }

    public long viewsOf(String video) {
        return entries.stream()
                .filter(entry -> entry.video().equals(VideoId.of(video)))
                .mapToLong(Ranking.Entry::views)
                .sum();
    }

    public void assertEquals(Recount recount) {
        assertThat(entries).as("%s, from %s to %s", key, from, to).isEqualTo(expected(recount));
    }

    public List<Ranking.Entry> expected(Recount recount) {
        return recount.top(key.country(), key.filter(), from, to, TopKList.MAX_K, false);
    }
}
