package io.podium.system.faults;

import static java.util.stream.Collectors.joining;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.Recency;
import io.podium.core.list.Region;
import io.podium.core.list.TopKList;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Http;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One client of one API. It keeps every list that it sees, and complains of a failed read or a step back in time. */
final class ListReader {
    static final List<ListKey> WATCHED = Stream.of("", "VN", "NZ")
            .map(code -> Country.parse(code).orElse(Country.WORLD))
            .flatMap(country -> Window.EVERY.stream().map(window -> new ListKey(window, country)))
            .toList();

    /** The first is always kept. The others are made on demand, and the last is also counted on the spot. */
    static final List<ListKey> FILTERED = List.of(
            ListKey.ofCategory(Window.DAY, "music"),
            new ListKey(
                    Window.HOUR, Country.parse("VN").orElseThrow(), new ListFilter("", "live", "", null, true, null)),
            new ListKey(
                    Window.MONTH,
                    Country.WORLD,
                    new ListFilter(
                            "", "", "", Recency.DAY, false, Region.parse("ASEAN", "BN ID KH LA MM MY PH SG TH TL VN"))),
            new ListKey(Window.ALL, Country.WORLD, new ListFilter("", "", "studio", null, false, null)));

    /** Videos that have one view each before the first fault, and never another. Every partition owns some. */
    static final List<String> ANCHORS =
            IntStream.range(0, 32).mapToObj(i -> "anchor-" + i).toList();

    private record Seen(String etag, Instant to) {}

    private final Http api;
    private final ClientHistory history;
    private final ReadWriteLock inService = new ReentrantReadWriteLock();
    private final Map<ListKey, Seen> latest = new ConcurrentHashMap<>();
    private final Map<String, Instant> anchorsCountedBy = new ConcurrentHashMap<>();
    private final Instant anchorsDue = Instant.now().plus(Duration.ofMinutes(1));
    private final Queue<Long> millis = new ConcurrentLinkedQueue<>();

    /** Until {@link #watchEveryWindow}, those that release 0.1.0 has too. */
    private volatile List<ListKey> watched =
            WATCHED.stream().filter(key -> key.window() != Window.WEEK).toList();

    ListReader(Http api, ClientHistory history) {
        this.api = api;
        this.history = history;
    }

    void watchEveryWindow() {
        watched = WATCHED;
    }

    List<ListKey> watched() {
        return watched;
    }

    void readLists() {
        watched.forEach(this::read);
    }

    /** Apart from the others, since a first read waits for its list. */
    void readFilteredLists() {
        FILTERED.forEach(this::read);
    }

    private void read(ListKey key) {
        Seen before = latest.get(key);
        long start = System.nanoTime();
        HttpResponse<String> answer = send(api.request(Chart.path(key, TopKList.MAX_K))
                .header("If-None-Match", before == null ? "\"none\"" : before.etag()));
        if (key.filter().isNone()) {
            millis.add((System.nanoTime() - start) / 1_000_000);
        }
        if (answer.statusCode() == 200) {
            Chart list = Chart.of(key, JsonMapper.shared().readTree(answer.body()));
            history.saw(list);
            latest.put(key, new Seen(answer.headers().firstValue("ETag").orElseThrow(), list.to()));
            if (before != null && list.to().isBefore(before.to())) {
                history.complain(api.url() + " took " + key + " back from " + before.to() + " to " + list.to());
            }
        } else if (answer.statusCode() != (before == null ? 503 : 304)
                && !(answer.statusCode() == 503 && isOnDemand(key))) {
            history.complain("A read of " + key + " got " + answer.statusCode());
        }
    }

    /** Such a list may be refused when it has to be made again, but is never wrong. */
    private static boolean isOnDemand(ListKey key) {
        return FILTERED.indexOf(key) > 0;
    }

    /** 503 is allowed while an owner is away. A wrong count never is, though a standby may answer for a time before the view. */
    void readAnchors() {
        HttpResponse<String> answer =
                send(api.request(ANCHORS.stream().collect(joining("&id=", "/v1/videos?id=", ""))));
        if (answer.statusCode() == 200) {
            for (JsonNode video : JsonMapper.shared().readTree(answer.body()).path("videos")) {
                String id = video.path("videoId").asString();
                long views = video.path("views").asLong();
                Instant to = Instant.parse(video.path("to").asString());
                if (views == 1) {
                    anchorsCountedBy.putIfAbsent(id, to);
                } else if (views != 0 || to.isAfter(anchorsCountedBy.getOrDefault(id, anchorsDue))) {
                    history.complain("A video with one view was served as " + video);
                }
            }
        } else if (answer.statusCode() != 503) {
            history.complain("A read of counts got " + answer.statusCode());
        }
    }

    /** Whether each of the lists has been seen with a {@code to} after the instant. */
    boolean hasPassed(List<ListKey> lists, Instant instant) {
        return lists.stream()
                .map(latest::get)
                .allMatch(seen -> seen != null && seen.to().isAfter(instant));
    }

    /** Sends nothing meanwhile, as a load balancer would while the API is replaced. */
    void pauseFor(Runnable work) {
        inService.writeLock().lock();
        try {
            work.run();
        } finally {
            inService.writeLock().unlock();
        }
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        inService.readLock().lock();
        try {
            return Http.send(request);
        } finally {
            inService.readLock().unlock();
        }
    }

    String latencies() {
        List<Long> sorted = millis.stream().sorted().toList();
        return "%d list reads: p95 %d ms, slowest %d ms"
                .formatted(sorted.size(), sorted.get(sorted.size() * 95 / 100), sorted.get(sorted.size() - 1));
    }
}
