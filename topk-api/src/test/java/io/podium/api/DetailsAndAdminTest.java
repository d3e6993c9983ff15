package io.podium.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Window;
import io.podium.core.list.ListKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DetailsAndAdminTest {
    private static final String[] ADMIN = {"Authorization", "Bearer only-for-this-test"};

    @Test
    void listsKeepTheirDetailsAndStayUpWhileTheCounterIsFrozen() {
        ScriptedCounter counter = new ScriptedCounter();
        try (ApiServer api = new ApiServer(counter)) {
            ListKey key = SampleLists.key(Window.DAY, "");
            api.publish(SampleLists.list(key, SampleLists.TO, "titled-1", "plain"));
            ApiServer.eventually()
                    .untilAsserted(() ->
                            assertThat(titles(api, "/v1/top?details=true")).containsExactly("<titled-1>", "none"));
            assertThat(titles(api, "/v1/top")).containsExactly("none", "none");
            assertThat(titles(api, "/v1/videos?id=plain&id=titled-1")).containsExactly("none", "<titled-1>");

            counter.gate = new CompletableFuture<>();
            api.publish(SampleLists.list(key, SampleLists.TO.plusSeconds(5), "titled-2", "titled-1", "plain"));
            ApiServer.eventually()
                    .untilAsserted(() -> assertThat(titles(api, "/v1/top?details=true"))
                            .containsExactly("none", "<titled-1>", "none"));

            counter.gate.complete(null);
            ApiServer.eventually()
                    .untilAsserted(() ->
                            assertThat(titles(api, "/v1/top?details=true")).startsWith("<titled-2>"));
            assertThat(api.refusal("/v1/admin/hidden", 404)).contains("PODIUM_ADMIN_TOKEN");
        }
    }

    @Test
    void aWalkCrossesEveryPartitionOrFails() {
        ScriptedCounter counter = new ScriptedCounter();
        try (ApiServer api = new ApiServer(counter, "podium.admin.token=only-for-this-test")) {
            api.refusal("/v1/admin/export", 401);
            String next = "/v1/admin/export?cursor="
                    + ApiServer.parse(api.get("/v1/admin/export", ADMIN).body())
                            .path("next")
                            .asString();
            JsonNode page = ApiServer.parse(api.get(next, ADMIN).body());
            assertThat(page.findValuesAsString("videoId")).containsExactly("in-0", "in-1", "in-2");
            assertThat(page.path("next").isNull()).isTrue();
            assertThat(api.get("/v1/admin/hidden?cursor=!", ADMIN).statusCode()).isEqualTo(400);

            counter.fail();
            assertThat(api.get(next, ADMIN).statusCode()).isEqualTo(503);
        }
    }

    private static List<String> titles(ApiServer api, String path) {
        return api.json(path)
                .path("videos")
                .valueStream()
                .map(video -> video.path("title").asString("none"))
                .toList();
    }
}
