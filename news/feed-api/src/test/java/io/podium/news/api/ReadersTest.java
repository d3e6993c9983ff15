package io.podium.news.api;

import static io.podium.news.api.FeedServer.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.ReaderTokens;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.Ids;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadersTest extends FeedApiFixture {
    private static final String FOR_YOU = "/v1/feed/for-you?limit=100";

    private final String reader = FeedServer.tokenOf(UUID.randomUUID().toString());
    private final String neighbour = FeedServer.tokenOf(UUID.randomUUID().toString());
    private final Map<String, Source> sources = new HashMap<>();

    /** World is the hottest, and Sport, from Vietnam, the coldest. */
    @BeforeEach
    void publish() {
        List<String> topics = List.of("World", "Science", "Sport");
        for (String topic : topics) {
            sources.put(topic, news.source(topic + " Wire", topic, topic.equals("Sport") ? "VN" : ""));
            IntStream.range(0, 6)
                    .forEach(i -> news.publish(sources.get(topic), topic + i, 60 * topics.indexOf(topic) + i));
        }
        api.eventually(() -> {
            assertThat(api.json("/v1/feed").path("stories")).hasSize(18);
            assertThat(api.json("/v1/topics").path("topics")).hasSize(3);
            for (String topic : topics) {
                assertThat(api.json("/v1/feed?topic=" + topic).path("stories")).hasSize(6);
            }
        });
    }

    private String first(String token, String query) {
        JsonNode story = api.json(token, FOR_YOU + query).path("stories").path(0);
        return story.path("title").asString() + ": " + story.path("why").asString();
    }

    private void read(String token, String title) {
        api.json(
                token,
                "POST",
                "/v1/events",
                "[{'type':'view','storyId':'%s','sessionId':'s','readSec':90}]".formatted(Newsroom.idOf(title)),
                202);
    }

    @Test
    void aFollowChangesTheCachedFeedAtOnceAndEachStorySaysWhy() {
        assertThat(first(reader, "")).isEqualTo("World0: Top story");

        api.json(reader, "PUT", "/v1/me/follows", "{'topics':['science']}", 200);
        assertThat(first(reader, "")).isEqualTo("Science0: You follow Science");
        api.json(
                reader,
                "PUT",
                "/v1/me/follows",
                "{'sources':['" + Ids.format(sources.get("Sport").id()) + "']}",
                200);
        assertThat(first(reader, "")).isEqualTo("Sport0: You follow Sport Wire");
    }

    @Test
    void aNewReaderGetsWhatIsPopularInTheirCountry() {
        publishMostRead("VN", Newsroom.idOf("Science5"));

        api.eventually(() -> assertThat(each(
                        api.json(FeedServer.tokenOf(UUID.randomUUID().toString()), FOR_YOU + "&country=VN"), "why"))
                .startsWith("Most read in Vietnam", "News from Vietnam"));
        assertThat(each(api.json("/v1/feed/most-read?country=VN"), "title")).containsExactly("Science5");
    }

    @Test
    void readingTeachesAnInterestAndHidesTheStoryEvenAfterAMerge() {
        first(reader, "");

        read(reader, "Sport0");
        assertThat(first(reader, "")).isEqualTo("Sport1: You have been reading Sport");
        news.merge("Sport0", "Science0");

        api.eventually(() ->
                assertThat(each(api.json(reader, FOR_YOU), "title")).hasSize(16).doesNotContain("Sport0", "Science0"));
    }

    @Test
    void pagingKeepsItsOrderWhileRanksAndFollowsChange() {
        List<String> whole = each(api.json(reader, FOR_YOU), "title");

        assertThat(api.pageThrough(reader, "/v1/feed/for-you?limit=5", "title", () -> {
                    news.click("Sport5", 1000);
                    api.json(reader, "PUT", "/v1/me/follows", "{'topics':['sport']}", 200);
                    assertThat(first(reader, "")).startsWith("Sport");
                }))
                .hasSize(18)
                .isEqualTo(whole);
    }

    @Test
    void oneReaderCanNeitherSeeNorChangeAnother() {
        api.json(reader, "PUT", "/v1/me/follows", "{'topics':['sport']}", 200);
        read(reader, "World0");
        String cursor =
                api.json(reader, "/v1/feed/for-you?limit=1").path("nextCursor").asString();

        assertThat(api.json(neighbour, "/v1/me/follows").path("topics")).isEmpty();
        assertThat(first(neighbour, "")).isEqualTo("World0: Top story");
        api.json(neighbour, "GET", "/v1/feed/for-you?cursor=" + cursor, "", 410);
        api.json("", "GET", "/v1/feed?cursor=" + cursor, "", 410);
        api.json(neighbour, "DELETE", "/v1/me", "", 204);

        assertThat(each(api.json(reader, FOR_YOU), "title"))
                .startsWith("Sport0")
                .doesNotContain("World0");
        for (String path : List.of(FOR_YOU, "/v1/me/follows")) {
            assertThat(header(api.call(reader, "GET", path, ""), "Cache-Control"))
                    .isEqualTo("private, no-store");
        }
    }

    @Test
    void erasingLeavesANewReader() {
        api.json(reader, "PUT", "/v1/me/follows", "{'topics':['sport']}", 200);
        read(reader, "World0");
        first(reader, "");

        api.json(reader, "DELETE", "/v1/me", "", 204);

        assertThat(first(reader, "")).isEqualTo("World0: Top story");
        for (String table : List.of("readers", "read_filters")) {
            assertThat(news.database().sql("SELECT * FROM " + table).query().listOfRows())
                    .isEmpty();
        }
    }

    @Test
    void badFollowsChangeNothing() {
        api.json(reader, "PUT", "/v1/me/follows", "{'topics':['sport']}", 200);

        for (String body : List.of(
                "",
                "[]",
                "{'topic':[]}",
                "{'topics':'world'}",
                "{'topics':['\\u0000']}",
                "{'sources':['0123456789abcdef']}")) {
            api.json(reader, "PUT", "/v1/me/follows", body, 400);
        }
        assertThat(api.json(reader, "/v1/me/follows")).hasToString("{\"topics\":[\"sport\"],\"sources\":[]}");
    }

    @Test
    void onlyASignedTokenThatStillRunsSignsIn() {
        String claims = reader.split("\\.", -1)[1];
        List<String> tokens = List.of(
                "",
                FeedServer.ADMIN,
                Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8)) + "."
                        + claims + ".",
                neighbour.replace(neighbour.split("\\.", -1)[1], claims),
                ReaderTokens.issue(
                        AuthSettings.ofSecret("", FeedServer.SECRET),
                        "late",
                        Instant.now().minusSeconds(600)));

        tokens.forEach(token -> api.json(token, "GET", "/v1/me/follows", "", 401));
        for (String spelling : List.of("/v1/me/%66ollows", "/v1/me/follows;x", "/v1/me/follows/")) {
            assertThat(api.send("GET", spelling, "", BodyHandlers.discarding()).statusCode())
                    .isEqualTo(404);
        }
    }
}
