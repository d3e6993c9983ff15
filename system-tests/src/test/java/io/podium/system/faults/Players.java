package io.podium.system.faults;

import io.podium.system.kit.Http;
import io.podium.system.kit.Patience;
import io.podium.system.kit.Playback;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import tools.jackson.databind.json.JsonMapper;

/** Posts views to the ingests in turn, and resends by the documented rule: the same views with a fresh {@code sentAt}. */
final class Players {
    private final List<Http> ingests;
    private final ClientHistory history;
    private final AtomicInteger turn = new AtomicInteger();
    private final LongAccumulator slowestRefusalNanos = new LongAccumulator(Math::max, 0);

    Players(List<Http> ingests, ClientHistory history) {
        this.ingests = ingests;
        this.history = history;
    }

    /** Returns once all are acknowledged. */
    void post(List<Playback> views) {
        for (int from = 0; from < views.size(); from += 1000) {
            List<Playback> batch = views.subList(from, Math.min(views.size(), from + 1000));
            Patience.await("an acknowledgement").until(() -> offer(batch));
        }
    }

    /** Posts once, and says whether the views were acknowledged. */
    boolean offer(List<Playback> views) {
        String body =
                JsonMapper.shared().writeValueAsString(Map.of("sentAt", System.currentTimeMillis(), "views", views));
        long start = System.nanoTime();
        HttpResponse<String> answer;
        try {
            answer = Http.send(next().POST(BodyPublishers.ofString(body)));
        } catch (UncheckedIOException noAnswer) {
            return false;
        }
        if (answer.statusCode() == 503) {
            slowestRefusalNanos.accumulate(System.nanoTime() - start);
        }
        if (!isAcknowledgement(answer, views.size())) {
            return false;
        }
        views.forEach(history::acknowledged);
        return true;
    }

    HttpRequest.Builder next() {
        return ingests.get(turn.getAndIncrement() % ingests.size())
                .request("/v1/views")
                .header("User-Agent", "Mozilla/5.0");
    }

    /** Any answer but a 202 for every view, or a 503 with {@code Retry-After}, is a violation. */
    boolean isAcknowledgement(HttpResponse<String> answer, int views) {
        if (answer.statusCode() == 202
                && JsonMapper.shared().readTree(answer.body()).path("accepted").asInt() == views) {
            return true;
        }
        if (answer.statusCode() != 503
                || answer.headers().firstValue("Retry-After").isEmpty()) {
            history.complain("A post got " + answer.statusCode() + ": " + answer.body());
        }
        return false;
    }

    /** The longest wait for a 503 since the last call. */
    Duration slowestRefusal() {
        return Duration.ofNanos(slowestRefusalNanos.getThenReset());
    }
}
