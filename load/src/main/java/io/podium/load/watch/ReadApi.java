package io.podium.load.watch;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The installation's read API. */
public record ReadApi(URI base) {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_ANSWER_BYTES = 8 << 20;
    private static final int CLOCK_SAMPLES = 5;

    public URI address(ListKey key, int k) {
        return URI.create(base + "/v1/top?window=" + key.window().label() + "&country="
                + key.country().code() + "&k=" + k + (key.filter().isNone() ? "" : "&" + key.filter()));
    }

    public ServedList list(ListKey key, int k) throws IOException {
        JsonNode list = get(address(key, k));
        List<Ranking.Entry> entries = new ArrayList<>();
        for (JsonNode video : list.path("videos")) {
            entries.add(new Ranking.Entry(
                    VideoId.of(video.path("videoId").asString()),
                    video.path("views").asLong()));
        }
        return new ServedList(key, millis(list, "to"), entries);
    }

    /** The world's all-time count of a video whose id needs no percent-encoding. */
    public long views(VideoId video) throws IOException {
        return get(URI.create(base + "/v1/videos/" + video + "/views"))
                .path("views")
                .asLong();
    }

    /** The windows that it serves. An older release has fewer. */
    public List<Window> windows() throws IOException {
        List<String> labels =
                get(URI.create(base + "/v1/status")).path("windows").findValuesAsString("window");
        List<Window> windows = Window.EVERY.stream()
                .filter(window -> labels.contains(window.label()))
                .toList();
        if (windows.isEmpty()) {
            throw new IOException("the status names no window");
        }
        return windows;
    }

    /** This machine's clock, set to the server's by the quickest of a few round trips. */
    public Clock serverClock(Clock local) throws IOException {
        long quickestMillis = Long.MAX_VALUE;
        long offsetMillis = 0;
        for (int i = 0; i < CLOCK_SAMPLES; i++) {
            long before = local.millis();
            long server = millis(get(URI.create(base + "/v1/status")), "now");
            long after = local.millis();
            if (after - before < quickestMillis) {
                quickestMillis = after - before;
                // The server read its clock at some point of the trip, so only what lies outside the trip is skew.
                offsetMillis = server - Math.max(before, Math.min(after, server));
            }
        }
        return Clock.offset(local, Duration.ofMillis(offsetMillis));
    }

    private static long millis(JsonNode object, String field) throws IOException {
        try {
            return Instant.parse(object.path(field).asString()).toEpochMilli();
        } catch (DateTimeParseException | JacksonException e) {
            throw new IOException("the answer has no time in '" + field + "'", e);
        }
    }

    private static JsonNode get(URI address) throws IOException {
        URLConnection connection = address.toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestProperty("Accept", "application/json");
        try (InputStream body = connection.getInputStream()) {
            return JsonMapper.shared().readTree(body.readNBytes(MAX_ANSWER_BYTES));
        } catch (JacksonException e) {
            throw new IOException("the answer is not JSON", e);
        }
    }
}
