package io.podium.reconcile.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.reconcile.archive.ReconcileException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The lists that the read API is serving now. Each has its own instant, since time goes on while they are read. */
public final class CurrentLists {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int TIMEOUT_MILLIS = 15_000;

    private CurrentLists() {}

    public static List<TopKList> fetch(URI api) {
        List<TopKList> lists = new ArrayList<>();
        try {
            for (Window window : Window.EVERY) {
                for (Country country : Country.all()) {
                    lists.add(fetch(api, new ListKey(window, country)));
                }
                for (JsonNode category :
                        get(api, "/v1/categories?window=" + window.label()).path("categories")) {
                    lists.add(fetch(api, ListKey.ofCategory(window, category.asText())));
                }
            }
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            throw new ReconcileException(
                    "Cannot read the lists at " + api + " (" + e.getMessage() + "). Check --url.", e);
        }
        return lists;
    }

    private static TopKList fetch(URI api, ListKey key) throws IOException {
        JsonNode list = get(
                api,
                "/v1/top?k=" + TopKList.MAX_K + "&window=" + key.window().label() + "&country="
                        + key.country().code() + "&" + key.filter());
        Ranking.Builder ranking = new Ranking.Builder(list.path("videos").size());
        list.path("videos")
                .forEach(entry -> ranking.add(
                        VideoId.of(entry.path("videoId").asText()),
                        entry.path("views").asLong()));
        Instant to = Instant.parse(list.path("to").asText());
        return new TopKList(key, to, to, ranking.build(), List.of());
    }

    private static JsonNode get(URI api, String pathAndQuery) throws IOException {
        var connection = URI.create(api.toString().replaceFirst("/+$", "") + pathAndQuery)
                .toURL()
                .openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (InputStream body = connection.getInputStream()) {
            return JSON.readTree(body);
        }
    }
}
