package io.podium.system.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.testing.WebServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Feeds on loopback that publish on command. No two articles share a word, so each is a story of its own. */
public final class Newspapers implements AutoCloseable {
    private final WebServer site = new WebServer();
    private final List<List<String>> titles = new ArrayList<>();
    private final AtomicInteger overlaps = new AtomicInteger();
    private final Random random = new Random(9);

    public Newspapers(int count) {
        for (int i = 0; i < count; i++) {
            List<String> own = new CopyOnWriteArrayList<>();
            AtomicInteger fetching = new AtomicInteger();
            titles.add(own);
            site.handle("/" + i, exchange -> {
                overlaps.addAndGet(fetching.getAndIncrement());
                LockSupport.parkNanos(Duration.ofMillis(150).toNanos());
                fetching.decrementAndGet();
                String items = own.stream()
                        .map(title -> "<item><title>%1$s</title><link>/articles/%1$s</link></item>".formatted(title))
                        .collect(joining());
                WebServer.send(exchange, 200, ("<rss><channel>" + items + "</channel></rss>").getBytes(UTF_8));
            });
        }
    }

    public String feedUrl(int paper) {
        return site.url("/" + paper);
    }

    public String feedsFile() {
        return IntStream.range(0, titles.size())
                .mapToObj(paper -> feedUrl(paper) + " Thời sự\n")
                .collect(joining());
    }

    /** One more article in each. */
    public void publish() {
        titles.forEach(own -> own.add(Long.toHexString(random.nextLong())));
    }

    public List<String> published() {
        return titles.stream().flatMap(List::stream).toList();
    }

    /** How often a feed was asked for while another request for it was being answered. */
    public int overlaps() {
        return overlaps.get();
    }

    @Override
    public void close() {
        site.close();
    }

    /** Waits until the feed holds every article so far, once. */
    public void awaitIn(Http api) {
        List<String> expected = published();
        Patience.await("every article in the feed").untilAsserted(() -> {
            List<JsonNode> pages = new ArrayList<>();
            String cursor = "";
            do {
                assertThat(api.status("/v1/feed?limit=100&cursor=" + cursor)).isEqualTo(200);
                pages.add(api.json("/v1/feed?limit=100&cursor=" + cursor));
                cursor = pages.get(pages.size() - 1).path("nextCursor").asString("");
            } while (!cursor.isEmpty());
            assertThat(pages.stream().flatMap(page -> page.findValuesAsString("title").stream()))
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(pages.stream().flatMap(page -> page.findValuesAsString("articleCount").stream()))
                    .containsOnly("1");
        });
    }
}
