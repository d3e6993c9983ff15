package io.podium.news.api;

import static io.podium.news.api.FeedServer.ADMIN;
import static io.podium.news.api.FeedServer.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.log.Topics;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.source.Source;
import io.podium.news.common.text.Ids;
import io.podium.platform.web.CachedAnswer;
import io.podium.testing.Recount;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PublicRoutesTest extends FeedApiFixture {
    @Test
    void aStoryAppearsOnceWithItsSourcesOldestFirst() {
        Source first = news.source("Tin Sớm", "Thời sự", "VN");
        String id = news.publish(first, "Cầu mới", 30);
        String later = news.publish(news.source("Sông Xanh", "Thời sự", "VN"), "Thông xe", 10, "Cầu mới", "");
        news.publish(first, "Cập nhật", 20, "Cầu mới", "");
        news.publish(news.source("Wire", "Science", ""), "Ice", 0);

        awaitFeed("/v1/feed", "Cầu mới", "Ice");
        awaitFeed("/v1/feed?topic=thoi-su", "Cầu mới");
        JsonNode story = api.json("/v1/stories/" + later);
        assertThat(List.of(
                        story.path("id").asString(),
                        story.path("articleCount").asInt(),
                        story.path("sourceCount").asInt()))
                .isEqualTo(List.of(id, 3, 2));
        assertThat(story.path("articles").findValuesAsString("title"))
                .containsExactly("Cầu mới", "Cập nhật", "Thông xe");
        api.eventually(() ->
                assertThat(api.json("/v1/topics").findValuesAsString("name")).containsExactly("Thời sự", "Science"));
        api.eventually(() ->
                assertThat(api.get("/v1/sources").body()).contains("Sông Xanh").doesNotContain("hunter2"));

        HttpResponse<String> answer = api.get("/v1/feed?topic=thoi-su");
        assertThat(header(answer, "Cache-Control")).isEqualTo(CachedAnswer.CACHEABLE);
        assertThat(header(answer, "Cache-Tag")).isEqualTo("news,news-topic-thoi-su");
        assertThat(api.send(
                                "GET",
                                "/v1/feed?topic=thoi-su",
                                "",
                                BodyHandlers.discarding(),
                                "If-None-Match",
                                header(answer, "ETag"))
                        .statusCode())
                .isEqualTo(304);
    }

    @Test
    void aPageIsServedWithoutWebFluxUntilItsTopicHasNeitherSourceNorStory() {
        Source source = news.source("Rare", "Philately", "");
        news.publish(source, "Stamp", 0);
        awaitFeed("/v1/feed?topic=philately", "Stamp");
        String path = "/v1/feed?limit=3&topic=philately";

        HttpResponse<String> page = api.get(path);

        assertThat(header(page, "Cache-Tag")).isEqualTo("news,news-topic-philately");
        assertThat(page.headers().firstValue("X-WebFlux")).isEmpty();
        assertThat(api.get("/v1/topics").headers().firstValue("X-WebFlux")).isPresent();
        api.json(ADMIN, "DELETE", "/v1/admin/sources/" + Ids.format(source.id()), "", 202);
        api.eventually(() -> assertThat(api.json("/v1/topics").findValuesAsString("sourceCount"))
                .containsExactly("0"));
        awaitFeed(path, "Stamp");

        api.json(ADMIN, "DELETE", "/v1/admin/articles/" + Newsroom.idOf("Stamp"), "", 202);
        api.eventually(() -> assertThat(api.get(path).statusCode()).isEqualTo(400));
    }

    @Test
    void aRelatedStoryIsFoldedUnderTheHotterOneAndNeverLost() {
        Source source = news.source("Wire", "World", "");
        IntStream.range(0, 5).forEach(i -> news.publish(source, "Fold " + i, i));
        news.relate("Fold 1", "Fold 3");
        news.relate("Fold 4", "Fold 3");
        awaitFeed("/v1/feed", "Fold 0", "Fold 1", "Fold 2", "Fold 4");
        for (String path : List.of("/v1/feed", "/v1/feed/for-you")) {
            assertThat(api.json(FeedServer.tokenOf("folder"), path)
                            .at("/stories/1/related")
                            .findValuesAsString("title"))
                    .containsExactly("Fold 3");
        }
        assertThat(api.json("/v1/stories/" + Newsroom.idOf("Fold 3"))
                        .path("related")
                        .findValuesAsString("title"))
                .containsExactlyInAnyOrder("Fold 1", "Fold 4");

        assertThat(api.pageThrough("", "/v1/feed?limit=1", "title", () -> {
                    api.json(ADMIN, "DELETE", "/v1/admin/articles/" + Newsroom.idOf("Fold 1"), "", 202);
                    api.clock.advance(Duration.ofSeconds(15));
                }))
                .containsExactly("Fold 0", "Fold 3", "Fold 2", "Fold 4");
    }

    @Test
    void pagingWhileRanksChangeNeitherRepeatsNorSkips() {
        Source source = news.source("Wire", "World", "");
        List<String> titles =
                IntStream.range(0, 45).mapToObj(i -> "Ranked " + i).toList();
        titles.forEach(title -> news.publish(source, title, titles.indexOf(title)));
        awaitFeed("/v1/feed?limit=100", titles.toArray(String[]::new));
        Random random = new Random(6);
        AtomicInteger turn = new AtomicInteger();

        List<String> paged = api.pageThrough("", "/v1/feed?limit=7", "title", () -> {
            random.ints(10, 0, 45).forEach(i -> news.click(titles.get(i), random.nextInt(50)));
            String leader = "Breaking " + turn.incrementAndGet();
            news.publish(source, leader, 0);
            news.click(leader, 1000L * turn.get());
            awaitFeed("/v1/feed?limit=1", leader);
        });

        assertThat(paged).isEqualTo(titles);
    }

    @Test
    void storiesThatAreMergedBetweenPagesAreShownOnce() {
        Source source = news.source("Wire", "World", "");
        IntStream.range(0, 4).forEach(i -> news.publish(source, "Merged " + i, i));
        awaitFeed("/v1/feed", "Merged 0", "Merged 1", "Merged 2", "Merged 3");

        assertThat(api.pageThrough("", "/v1/feed?limit=2", "title", () -> {
                    news.merge("Merged 0", "Merged 2");
                    api.clock.advance(Duration.ofSeconds(15));
                }))
                .containsExactly("Merged 0", "Merged 1", "Merged 3");
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/feed?limit=101, 400, limit",
        "/v1/feed?limit=x, 400, limit",
        "/v1/feed?topic=%00%27, 400, topic",
        "/v1/feed?cursor=x, 400, cursor",
        "/v1/feed?cursor=0123456789abcdef-20, 410, cursor",
        "/v1/feed/most-read?window=2h, 400, window",
        "/v1/stories/x, 404, story",
        "/v1/stories?ids=x, 400, ids",
        "/r/0123456789abcdef, 404, article",
        "/img/0123456789abcdef?w=0, 400, w must"
    })
    void badInputIsNamed(String path, int status, String detail) {
        assertThat(api.json("", "GET", path, "", status).path("detail").asString())
                .contains(detail);
    }

    @Test
    void aClickReportedBothWaysCountsOnceAndAPrefetchNotAtAll() {
        String story = news.publish(news.source("Wire", "World", ""), "Clicked", 5);
        String article = news.publish(news.source("Post", "World", ""), "Clicked too", 0, "Clicked", "");

        api.send("GET", "/r/" + article + "?s=a", "", BodyHandlers.discarding(), "Sec-Purpose", "prefetch");
        api.send("GET", "/r/" + article + "?s=b", "", BodyHandlers.discarding(), "User-Agent", "Googlebot/2.1");
        HttpResponse<String> redirect = api.get("/r/" + article + "?s=c");
        JsonNode receipt = api.json(
                "",
                "POST",
                "/v1/events",
                "[{'type':'click','storyId':'%1$s','sessionId':'c'},{'type':'view','storyId':'%1$s','sessionId':'d'},{'type':'like'}]"
                        .formatted(story),
                202);

        assertThat(header(redirect, "Location")).isEqualTo(Newsroom.urlOf("Clicked too"));
        assertThat(receipt.path("rejected").findValuesAsString("index")).containsExactly("2");
        Recount recount = Recount.ofTopic(
                FeedServer.KAFKA.bootstrapServers(),
                new Topics(api.bean(NewsNamespace.class).name()).views());
        assertThat(recount.counts(Country.WORLD, null, Instant.now().plusSeconds(60)))
                .containsEntry(VideoId.of(story), 1L);
        assertThat(recount.repeats()).isPositive();
    }

    @Test
    void aTakenDownArticleLeavesEveryFeedPageAndCursor() {
        Source source = news.source("Wire", "World", "");
        news.publish(source, "Kept", 0);
        String lone = news.publish(source, "Libel", 600);
        String shown = news.publish(source, "Wrong", 500);
        news.publish(news.source("Post", "World", ""), "Right", 490, "Wrong", "");
        awaitFeed("/v1/feed?topic=world", "Kept", "Wrong", "Libel");
        String reader = FeedServer.tokenOf("witness");
        String cursor = api.json("/v1/feed?limit=1").path("nextCursor").asString();
        api.json(reader, "/v1/feed/for-you");
        api.json("/v1/stories/" + shown);

        assertThat(api.json(ADMIN, "/v1/admin/articles?url=" + Newsroom.urlOf("Libel"))
                        .findValuesAsString("id"))
                .containsExactly(lone);
        api.json(ADMIN, "DELETE", "/v1/admin/articles/" + lone, "", 202);
        api.json(ADMIN, "DELETE", "/v1/admin/articles/" + shown, "", 202);

        assertThat(api.get("/r/" + lone).statusCode()).isEqualTo(404);
        HttpResponse<String> page = api.send(
                "GET",
                "/r/" + lone,
                "",
                BodyHandlers.ofString(),
                "Accept",
                "text/html,*/*",
                "Accept-Language",
                "fr, vi-VN;q=0.9, en;q=0.8");
        assertThat(page.statusCode()).isEqualTo(404);
        assertThat(page.body()).contains("<h1>Bài viết này không còn ở đây</h1>");
        api.clock.advance(Duration.ofSeconds(15));
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            for (String path : List.of(
                    "/v1/feed",
                    "/v1/feed?topic=world",
                    "/v1/feed?cursor=" + cursor,
                    "/v1/feed/for-you",
                    "/v1/stories?ids=" + lone + "," + shown,
                    "/v1/stories/" + shown)) {
                assertThat(api.json(reader, path).findValuesAsString("title"))
                        .as(path)
                        .contains("Right")
                        .doesNotContain("Wrong", "Libel");
            }
        });
    }

    @Test
    void mostReadIsNotBuiltFromWhatAnotherCacheHasKeptForLong() {
        Source source = news.source("Wire", "World", "");
        String withdrawn = news.publish(source, "Withdrawn", 0);
        String standing = news.publish(source, "Standing", 1);
        awaitFeed("/v1/feed", "Withdrawn", "Standing");
        publishMostRead("NO", withdrawn, standing);

        api.json(ADMIN, "DELETE", "/v1/admin/articles/" + withdrawn, "", 202);
        api.clock.advance(Duration.ofSeconds(5));

        assertThat(each(api.json("/v1/feed/most-read?country=NO"), "title")).containsExactly("Standing");
    }

    @Test
    void sourcesAndEditsNeedTheAdminTokenAndGoodInput() {
        api.json(FeedServer.tokenOf("reader"), "GET", "/v1/admin/sources", "", 401);
        api.json(ADMIN, "POST", "/v1/admin/sources", "{'url':'file:///feed'}", 400);
        String id = api.json(
                        ADMIN, "POST", "/v1/admin/sources", "{'url':'https://a.test/feed','topic':'Thể thao'}", 202)
                .path("id")
                .asString();
        assertThat(api.json(ADMIN, "/v1/admin/sources").findValuesAsString("topic"))
                .containsExactly("the-thao");
        api.json(ADMIN, "DELETE", "/v1/admin/sources/" + id, "", 202);
        assertThat(api.json(ADMIN, "/v1/admin/sources").path("sources")).isEmpty();

        Source source = news.source("Wire", "World", "");
        String one = news.publish(source, "One", 1);
        String two = news.publish(source, "Two", 0, "One", "");
        String other = news.publish(source, "Other", 0);
        api.json(ADMIN, "POST", "/v1/admin/stories/" + one + "/split", "{'articles':['" + other + "']}", 400);
        api.json(ADMIN, "POST", "/v1/admin/stories/" + one + "/split", "{'articles':['" + two + "']}", 202);
        api.json(ADMIN, "POST", "/v1/admin/stories/" + one + "/merge", "{'into':'" + two + "'}", 400);
        api.json(ADMIN, "POST", "/v1/admin/stories/" + other + "/merge", "{'into':'" + two + "'}", 202);
        assertThat(news.database().storyEdits().take().orElseThrow().splitOff())
                .containsExactly(Ids.parse(two).orElseThrow());
        assertThat(news.database().storyEdits().take().orElseThrow().mergeInto())
                .isEqualTo(Ids.parse(one).orElseThrow());
        api.eventually(() ->
                assertThat(each(api.json(ADMIN, "/v1/admin/stories"), "id")).containsExactly(other, one));
    }

    @Test
    void anAdminWriteThatIsNotWhollyUnderstoodDoesNothing() {
        Source source = news.source("Wire", "World", "");
        String one = news.publish(source, "One", 1);
        String two = news.publish(source, "Two", 0, "One", "");
        String other = news.publish(source, "Other", 0);

        for (List<String> write : List.of(
                List.of("POST", "sources", "'url':'https://a.test/feed',"),
                List.of("DELETE", "sources/" + Ids.format(source.id()), ""),
                List.of("DELETE", "articles/" + other, ""),
                List.of("POST", "stories/" + one + "/split", "'articles':['" + two + "'],"),
                List.of("POST", "stories/" + other + "/merge", "'into':'" + one + "',"))) {
            String path = "/v1/admin/" + write.get(1);
            String known = "{" + write.get(2).replaceFirst(",$", "") + "}";
            assertThat(List.of(
                            api.json(ADMIN, write.get(0), path + "?dryRun=true", known, 400),
                            api.json(ADMIN, write.get(0), path, "{" + write.get(2) + "'dryRun':true}", 400)))
                    .allMatch(problem -> problem.path("detail").asString().contains("dryRun"));
        }

        assertThat(api.json(ADMIN, "/v1/admin/sources").path("sources")).hasSize(1);
        assertThat(api.json(ADMIN, "/v1/admin/articles").path("articles")).hasSize(3);
        assertThat(news.database().storyEdits().take()).isEmpty();
    }
}
