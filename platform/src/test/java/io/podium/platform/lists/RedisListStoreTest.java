package io.podium.platform.lists;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.podium.core.list.ListStore;
import io.podium.core.list.TopKList;
import io.podium.testing.Ports;
import io.podium.testing.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedisListStoreTest extends ListStoreContract {
    private static final String POINTER = "podium:list:{1h:VN}";

    private static RedisServer redis;
    private static RedisListStore store;

    @BeforeAll
    static void start() {
        redis = RedisServer.launch();
        store = open("podium", Duration.ofSeconds(30));
    }

    private static RedisListStore open(String namespace, Duration timeout) {
        return new RedisListStore(namespace, new RedisSettings(redis.url(), "", "", null, timeout, Duration.ofDays(7)));
    }

    static void awaitWritten(ListStore store, List<TopKList> lists) {
        await().atMost(Duration.ofSeconds(90)).ignoreExceptions().untilAsserted(() -> {
            putAll(store, lists);
            lists.forEach(list -> assertThat(store.get(list.key()).join()).contains(list));
        });
    }

    @BeforeEach
    void empty() {
        awaitWritten(store, List.of(list(KEY, Integer.MAX_VALUE, 0)));
        redis.flush();
    }

    @AfterAll
    static void stop() {
        store.close();
        redis.close();
    }

    @Override
    ListStore store() {
        return store;
    }

    @Test
    void onlyTheCurrentVersionIsKeptAndItExpires() {
        putAll(store, List.of(list(KEY, 5, 1), list(KEY, 15, 1), list(KEY, 10, 1)));

        assertThat(redis.command("KEYS", "*").lines()).containsExactlyInAnyOrder(POINTER, POINTER + ":15000");
        for (String key : List.of(POINTER, POINTER + ":15000")) {
            assertThat(Duration.ofSeconds(Long.parseLong(redis.command("TTL", key))))
                    .isBetween(Duration.ofDays(6), Duration.ofDays(7));
        }
    }

    @Test
    void equalToRepairsAnEvictedValue() {
        store.put(list(KEY, 5, 1)).join();
        redis.command("DEL", POINTER + ":5000");
        assertThat(store.get(KEY).join()).isEmpty();

        store.put(list(KEY, 5, 1)).join();
        assertThat(store.get(KEY).join()).contains(list(KEY, 5, 1));
    }

    @Test
    void damagedValueIsAnErrorUntilTheNextWrite() {
        store.put(list(KEY, 5, 1)).join();
        for (String damage : List.of("", "not a list")) {
            redis.command("SET", POINTER + ":5000", damage);
            assertThatThrownBy(store.get(KEY)::join).hasCauseInstanceOf(IllegalArgumentException.class);
        }
        redis.command("SET", POINTER, "not a time");

        store.put(list(KEY, 10, 1)).join();
        assertThat(store.get(KEY).join()).contains(list(KEY, 10, 1));
    }

    @Test
    void aReaderFindsAListWhileItsVersionsAreReplaced() {
        store.put(list(KEY, 1, 1)).join();
        for (int to = 2; to < 300; to++) {
            CompletableFuture<Optional<TopKList>> read = store.get(KEY);
            store.put(list(KEY, to, 1)).join();
            assertThat(read.join()).isPresent();
        }
    }

    /** The next connection asks the sentinels, or DNS, where the primary is now. */
    @Test
    void aConnectionToADemotedPrimaryIsGivenUp() {
        try (RedisListStore writer = open("podium", Duration.ofSeconds(30))) {
            awaitWritten(writer, List.of(list(KEY, 5, 1)));
            long before = connections();
            redis.command("REPLICAOF", "127.0.0.1", Integer.toString(Ports.free()));
            try {
                assertThatThrownBy(writer.put(list(KEY, 10, 1))::join).hasMessageContaining("READONLY");
                await().atMost(Duration.ofSeconds(90)).until(() -> connections() < before);
            } finally {
                redis.command("REPLICAOF", "NO", "ONE");
            }
        }
    }

    private static long connections() {
        return redis.command("CLIENT", "LIST")
                .lines()
                .filter(client -> client.matches(".* cmd=(get|del|eval) .*"))
                .count();
    }

    @Test
    void namespacesShareNothing() {
        try (RedisListStore other = open("other", Duration.ofSeconds(30))) {
            other.put(list(KEY, 5, 1)).join();
            assertThat(store.get(KEY).join()).isEmpty();
        }
    }

    @Test
    void startsWithoutRedisAndFollowsItsRestarts() {
        redis.stop();
        try (RedisListStore early = open("podium", Duration.ofSeconds(2))) {
            for (int to = 1; to <= 2; to++) {
                redis.stop();
                assertThatThrownBy(early.get(KEY)::join).isInstanceOf(CompletionException.class);
                redis.start();
                awaitWritten(early, List.of(list(KEY, to, 1)));
            }
        }
    }

    @Test
    void frozenRedisFailsCallsAndIsUsedAgainWhenItThaws() {
        try (RedisListStore impatient = open("podium", Duration.ofMillis(500))) {
            awaitWritten(impatient, List.of(list(KEY, 5, 1)));
            redis.freeze();
            try {
                assertThatThrownBy(impatient.get(KEY)::join).isInstanceOf(CompletionException.class);
            } finally {
                redis.thaw();
            }
            awaitWritten(impatient, List.of(list(KEY, 10, 1)));
        }
    }

    @Test
    void queueForAFrozenRedisIsBounded() {
        redis.freeze();
        List<CompletableFuture<Optional<TopKList>>> waiting;
        try {
            waiting = Stream.generate(() -> store.get(KEY))
                    .limit(RedisClients.MAX_COMMANDS_IN_FLIGHT)
                    .toList();
            assertThat(store.get(KEY)).isCompletedExceptionally();
        } finally {
            redis.thaw();
        }
        waiting.forEach(read -> assertThat(read.join()).isEmpty());
    }
}
