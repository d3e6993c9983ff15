package io.podium.news.api;

import static io.podium.news.api.FeedServer.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.core.Country;
import io.podium.core.log.Topics;
import io.podium.news.api.feed.ArticleLinks;
import io.podium.news.api.feed.Listings;
import io.podium.news.api.feed.StoryCards;
import io.podium.news.api.share.GuardedDatabase;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.db.Database;
import io.podium.news.common.source.Source;
import io.podium.testing.MovableClock;
import io.podium.testing.PostgresServer;
import io.podium.testing.Recount;
import io.podium.testing.RedisServer;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Two instances on one PostgreSQL and one Redis, through outages of each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SharedServersTest {
    private final MovableClock clock = new MovableClock(Instant.now());
    private final PostgresServer postgres = PostgresServer.launch();
    private final RedisServer redis = RedisServer.launch();
    private final String database = postgres.newDatabase();
    private final FeedServer one = start();
    private final FeedServer two = start();
    private final Newsroom news = new Newsroom(one.bean(Database.class), clock);
    private final Source source = news.source("Wire", "World", "VN");
    private final String reader = FeedServer.tokenOf("reader");

    private FeedServer start() {
        return new FeedServer(clock, database, "podium.redis.url=" + redis.url(), "podium.news.namespace=shared");
    }

    @BeforeAll
    void publish() {
        IntStream.range(0, 3).forEach(i -> news.publish(source, "Story " + i, i));
    }

    @BeforeEach
    void awaitHealth() {
        one.eventually(() -> {
            for (FeedServer api : List.of(one, two)) {
                assertThat(api.json("/v1/feed?topic=world").path("stories")).hasSize(3);
                assertThat(api.json("/v1/feed").path("stories")).hasSize(3);
                assertThat(api.json(reader, "/v1/feed/for-you").path("personal").asBoolean())
                        .isTrue();
            }
        });
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable part : List.of(one, two, redis, postgres)) {
            part.close();
        }
    }

    /** Instances of its own, so that no sweep of other lists is counted. */
    @Test
    void anExpiredListIsRebuiltOnceHoweverManyAskOnAnyInstance() {
        MeterRegistry meters = new SimpleMeterRegistry();
        GuardedDatabase queries = new GuardedDatabase(news.database());
        List<Listings> instances = Stream.of(one, two, one, two)
                .map(api -> new Listings(
                        new StoryCards(queries, new ArticleLinks(queries), clock),
                        api.bean(SharedStore.class),
                        task -> new Thread(task).start(),
                        clock,
                        meters))
                .toList();
        Listings.ListingKey key =
                Listings.ListingKey.country(Country.parse("VN").orElseThrow());

        for (int round = 1; round <= 3; round++) {
            clock.advance(Duration.ofSeconds(30));
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() ->
                            IntStream.range(0, 2000)
                                    .parallel()
                                    .mapToObj(i -> instances.get(i % 4).get(key))
                                    .toList()
                                    .stream()
                                    .allMatch(list -> list.join().builtMillis() == clock.millis()));

            assertThat(meters.counter("podium.news.list.rebuilds").count()).isEqualTo(round);
        }
    }

    @Test
    void anAnonymousClickThroughEachInstanceCountsOnce() {
        String story = Newsroom.idOf("Story 1");
        List.of(one, two)
                .forEach(api -> api.send(
                        "GET",
                        "/r/" + story,
                        "",
                        HttpResponse.BodyHandlers.discarding(),
                        "User-Agent",
                        "Mozilla/5.0 (twice)"));
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(
                                Recount.ofTopic(FeedServer.KAFKA.bootstrapServers(), new Topics("shared").views())
                                        .repeats())
                        .isPositive());
    }

    @Test
    void aCursorWorksOnAnInstanceThatNeverSawItsList() {
        news.click("Story 2", 100);
        one.eventually(() -> assertThat(each(one.json("/v1/feed"), "title")).startsWith("Story 2"));
        String cursor = one.json("/v1/feed?limit=1").path("nextCursor").asString();
        news.click("Story 1", 1000);
        two.eventually(() -> assertThat(each(two.json("/v1/feed"), "title")).startsWith("Story 1"));

        assertThat(each(two.json("/v1/feed?cursor=" + cursor), "title")).containsExactly("Story 0", "Story 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Redis", "the database", "both"})
    void publicFeedsOutlastAnOutageAndThePersonalOneFallsBack(String down) throws IOException {
        List<String> last = each(one.json("/v1/feed"), "id");
        one.json("/v1/stories/" + last.get(0));
        if (!down.equals("the database")) {
            redis.stop();
        }
        if (!down.equals("Redis")) {
            postgres.stop();
        }
        try {
            clock.advance(Duration.ofMinutes(10));

            assertThat(one.pageThrough("", "/v1/feed?limit=2", "id", () -> {})).isEqualTo(last);
            assertThat(each(one.json("/v1/feed?topic=world"), "id")).isEqualTo(last);
            assertThat(one.json("/v1/stories/" + last.get(0)).path("articles")).hasSize(1);
            assertThat(one.get("/r/" + last.get(0)).statusCode()).isEqualTo(302);
            JsonNode personal = one.json(reader, "/v1/feed/for-you");
            assertThat(each(personal, "id")).isEqualTo(last);
            assertThat(personal.path("personal").asBoolean()).isFalse();
            one.json(reader, "DELETE", "/v1/me", "", 503);
        } finally {
            if (!down.equals("the database")) {
                redis.start();
            }
            if (!down.equals("Redis")) {
                postgres.start();
            }
        }
    }
}
