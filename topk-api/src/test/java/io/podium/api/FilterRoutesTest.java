package io.podium.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListReply;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class FilterRoutesTest {
    private static final ScriptedCounter COUNTER = new ScriptedCounter();
    private static ApiServer api;

    @BeforeAll
    static void start() {
        api = new ApiServer(COUNTER, "podium.regions.dach=DE, AT,CH");
    }

    @AfterAll
    static void stop() {
        api.close();
    }

    @BeforeEach
    void answerAgain() {
        COUNTER.gate = CompletableFuture.completedFuture(null);
        COUNTER.wantedLists.clear();
    }

    @Test
    void theAnswerNamesEveryFilterThatWasApplied() {
        JsonNode list = api.json(
                "/v1/top?category=+M%C3%9ASIC&tag=Live&channel=UC%2B1&publishedWithin=7d&exclude=restricted&region=Dach&k=101");

        assertThat(list.path("filter")).isEqualTo(ApiServer.parse("""
                {"category": "m\u00FAsic", "tag": "live", "channel": "UC+1", "publishedWithin": "7d",
                 "exclude": "restricted", "region": "DACH"}"""));
        assertThat(list.path("country").isNull()).isTrue();
        assertThat(COUNTER.wantedLists).singleElement().satisfies(wanted -> {
            assertThat(wanted.length()).isEqualTo(TopKList.MAX_K);
            assertThat(wanted.key().filter().region().countries())
                    .map(Country::code)
                    .containsExactly("AT", "CH", "DE");
        });
        assertThat(ApiServer.header(api.get("/v1/top?tag=live"), "Cache-Control"))
                .isEqualTo(ApiServer.CACHEABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        region=MARS                | one of ASEAN, DACH, EU
        region=EU&country=DE       | not both
        publishedWithin=2d         | 1d, 7d or 30d
        exclude=private            | exclude must be restricted
        tag=a&tag=b                | at most once
        category=a%00b             | control characters
        from=2027-01-01            | chosen with window
        To=2027-01-01              | chosen with window
        sort=likes                 | order of views
        categories=music           | Did you mean category?
        category_id=10             | Did you mean category?
        catagory=music             | Did you mean category?
        Country=VN                 | Did you mean country?
        tags%5B%5D=live            | Did you mean tag?
        chanel=UC1                 | Did you mean channel?
        published_within=1d        | Did you mean publishedWithin?
        widnow=1h                  | Did you mean window?
        K=5                        | Did you mean k?
        """)
    void whatWouldMakeAReaderBelieveAWrongChartIsRefused(String query, String rule) {
        assertThat(api.refusal("/v1/top?" + query, 400)).contains(rule);
    }

    @Test
    void otherUnknownParametersAreIgnored() {
        assertThat(api.json("/v1/top?tag=x&_=1&utm_source=a&ref=b&count=3&callback=c&id=7&kid=8&tab=d&category=")
                        .path("filter"))
                .isEqualTo(ApiServer.parse("{\"tag\": \"x\"}"));
    }

    @Test
    void theFirstReaderWaitsForAListAndALimitGivesA503() {
        COUNTER.replies.addAll(List.of(new ListReply.Starting(), new ListReply.Starting()));
        assertThat(api.json("/v1/top?tag=slow").findValuesAsString("videoId")).containsExactly("on-demand");

        COUNTER.replies.add(new ListReply.Refused("There are too many."));
        assertThat(api.refusal("/v1/top?tag=late", 503)).isEqualTo("There are too many.");
        ApiServer.eventually().untilAsserted(() -> api.json("/v1/top?tag=late"));
    }

    @Test
    void withoutTheCounterAListIsItsLastCopyOrA503AndNeverEmpty() {
        JsonNode before = api.json("/v1/top?channel=kept");
        double failed = api.count("podium.api.list.queries", "result", "failed");
        COUNTER.fail();

        ApiServer.eventually().untilAsserted(() -> {
            assertThat(api.json("/v1/top?channel=kept")).isEqualTo(before);
            assertThat(api.count("podium.api.list.queries", "result", "failed")).isGreaterThan(failed);
        });
        assertThat(api.refusal("/v1/top?channel=unseen", 503)).contains("no copy");
    }

    @Test
    void aCategorysListForTheWorldNeedsNoCounter() {
        COUNTER.fail();
        api.publish(SampleLists.list(ListKey.ofCategory(Window.HOUR, "music"), SampleLists.TO, "song"));
        publishWorld(Window.HOUR, new Categories(List.of("music"), false));

        assertThat(api.json("/v1/categories?window=1h")).isEqualTo(ApiServer.parse("""
                {"window": "1h", "to": "2025-01-05T10:05:30Z", "categories": ["music"], "truncated": false}"""));
        assertThat(api.json("/v1/top?window=1h&category=Music").findValuesAsString("videoId"))
                .containsExactly("song");
        assertThat(api.json("/v1/top?window=1h&category=none").path("videos")).isEmpty();
        assertThat(COUNTER.wantedLists).isEmpty();
    }

    @Test
    void aCategoryThatIsNotStoredIsAskedForUnlessItIsKnownToBeEmpty() {
        publishWorld(Window.MONTH, new Categories(List.of("new"), true));

        for (String category : List.of("new", "beyond-the-limit")) {
            assertThat(api.json("/v1/top?window=30d&category=" + category).findValuesAsString("videoId"))
                    .containsExactly("on-demand");
        }
    }

    @Test
    void aCategoryThatGainsItsFirstViewAsTheCounterFailsKeepsItsLastList() {
        COUNTER.fail();
        publishWorld(Window.WEEK, Categories.NONE);
        JsonNode empty = api.json("/v1/top?window=7d&category=fresh");

        api.publish(new TopKList(
                SampleLists.key(Window.WEEK, ""),
                SampleLists.TO.plusSeconds(1),
                SampleLists.TO,
                Ranking.EMPTY,
                List.of(),
                new Categories(List.of("fresh"), false)));
        ApiServer.eventually()
                .until(() ->
                        !api.json("/v1/categories?window=7d").path("categories").isEmpty());

        assertThat(api.json("/v1/top?window=7d&category=fresh")).isEqualTo(empty);
    }

    @Test
    void detailsShowTheCatalogue() {
        ObjectNode video =
                (ObjectNode) api.json("/v1/videos?id=labelled").path("videos").get(0);

        assertThat((JsonNode) video.remove(List.of("videoId", "views", "windows", "to")))
                .isEqualTo(ApiServer.parse("""
                {"category": "Music", "tags": ["Live"], "channel": "UC1", "publishedAt": "2025-01-05T10:05:30Z",
                 "restricted": true}"""));
    }

    @Test
    void aBadRegionIsRefusedByItsName() {
        assertThatThrownBy(() -> new RegionSettings(Map.of("nordics", "SE,Norway")))
                .hasMessageStartingWith("podium.regions.nordics")
                .hasMessageContaining("ISO 3166-1");
    }

    private static void publishWorld(Window window, Categories categories) {
        api.publish(new TopKList(
                SampleLists.key(window, ""), SampleLists.TO, SampleLists.TO, Ranking.EMPTY, List.of(), categories));
        ApiServer.eventually().untilAsserted(() -> api.json("/v1/categories?window=" + window.label()));
    }
}
