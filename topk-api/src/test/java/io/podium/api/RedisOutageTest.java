package io.podium.api;

import static io.podium.api.ApiServer.eventually;
import static io.podium.api.SampleLists.TO;
import static io.podium.api.SampleLists.key;
import static io.podium.api.SampleLists.list;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Window;
import io.podium.testing.RedisServer;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RedisOutageTest {
    private static final String READINESS = "/actuator/health/readiness";

    @Test
    void readsGoOnWhileRedisIsEmptiedRolledBackStoppedOrFrozen() {
        try (RedisServer redis = RedisServer.launch()) {
            redis.stop();
            // The timeout is longer than the client's own, so a read that waited for a frozen Redis would fail.
            try (ApiServer api = new ApiServer(null, "podium.redis.url=" + redis.url(), "podium.redis.timeout=30s")) {
                assertThat(api.refusal("/v1/top", 503)).contains("cannot be read");
                assertThat(api.get(READINESS).statusCode()).isEqualTo(503);
                awaitStore(api, "down");

                redis.start();
                publishAndAwait(api, TO);

                double stale = staleAnswers(api);
                redis.flush();
                awaitStore(api, "empty");
                // The status says "empty" once any window is missing, which may be before this one is read again.
                eventually().until(() -> {
                    assertServes(api, TO);
                    return staleAnswers(api) > stale;
                });

                api.publish(list(key(Window.DAY, ""), TO.minusSeconds(5), "older"));
                eventually().until(() -> api.count("podium.api.store.reads", "result", "older") > 0);
                assertServes(api, TO);

                redis.stop();
                awaitStore(api, "down");
                assertServes(api, TO);

                redis.start();
                publishAndAwait(api, TO.plusSeconds(5));

                redis.freeze();
                Instant manyRefreshesLater = Instant.now().plusSeconds(1);
                while (Instant.now().isBefore(manyRefreshesLater)) {
                    assertServes(api, TO.plusSeconds(5));
                }
                redis.thaw();
                publishAndAwait(api, TO.plusSeconds(10));
            }
        }
    }

    private static void publishAndAwait(ApiServer api, Instant to) {
        Window.EVERY.forEach(window -> api.publish(list(key(window, ""), to, "a")));
        eventually().untilAsserted(() -> assertServes(api, to));
        awaitStore(api, "up");
    }

    private static void assertServes(ApiServer api, Instant to) {
        assertThat(api.json("/v1/top").get("to").asString()).isEqualTo(to.toString());
        assertThat(api.json("/v1/top").findValuesAsString("videoId")).containsExactly("a");
        assertThat(api.get(READINESS).statusCode()).isEqualTo(200);
    }

    private static double staleAnswers(ApiServer api) {
        return api.count("podium.api.stale.answers", "kind", "list");
    }

    private static void awaitStore(ApiServer api, String state) {
        eventually().until(() -> api.json("/v1/status").get("store").asString().equals(state));
    }
}
