package io.podium.platform.lists;

import static io.podium.platform.lists.ListStoreContract.EVERY_KEY;
import static io.podium.platform.lists.ListStoreContract.KEY;
import static io.podium.platform.lists.ListStoreContract.list;
import static io.podium.platform.lists.RedisListStoreTest.awaitWritten;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.podium.core.list.TopKList;
import io.podium.testing.Ports;
import io.podium.testing.RedisServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.LoggerFactory;

/** Standalone, Sentinel and Cluster, each with a password and TLS. */
class RedisDeploymentsTest {
    private static final String PASSWORD = "p@ss:w/rd#1%";
    private static final String ENCODED_PASSWORD = "p%40ss%3Aw%2Frd%231%25";
    private static final String SENTINEL_PASSWORD = "watchful";

    enum RedisFault {
        STOPPED(RedisServer::stop),
        FROZEN(RedisServer::freeze);

        @SuppressWarnings("ImmutableEnumChecker") // Method references hold no state.
        private final Consumer<RedisServer> action;

        RedisFault(Consumer<RedisServer> action) {
            this.action = action;
        }
    }

    /** The store uses the TLS port; the test gives its own commands on the plain one. */
    private record TlsRedis(RedisServer server, int tlsPort) {
        String address() {
            return "127.0.0.1:" + tlsPort;
        }
    }

    private static SelfSigned tls;

    private final List<RedisServer> servers = new ArrayList<>();

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        tls = SelfSigned.createIn(folder);
    }

    @AfterEach
    void stopServers() {
        servers.forEach(RedisServer::close);
    }

    @Test
    void standaloneTakesAPasswordOrAUser() {
        TlsRedis node = launch(PASSWORD, "user charts on >sesame ~podium:* +@connection +select +eval +get +set +del");
        for (String login : List.of(":" + ENCODED_PASSWORD, ENCODED_PASSWORD, "charts:sesame")) {
            try (RedisListStore store =
                    open("rediss://" + login + "@" + node.address() + "/3", "", tls.certificate())) {
                awaitWritten(store, List.of(list(KEY, 5, 1)));
            }
        }
        assertThat(node.server().command("INFO", "keyspace")).contains("db3:keys=2");
    }

    @Test
    void untrustedOrMisnamedServerIsRefused() {
        TlsRedis node = launch(PASSWORD);
        assertThat(refusal("rediss://" + node.address(), PASSWORD, null)).contains("certification path");
        assertThat(refusal("rediss://localhost:" + node.tlsPort(), PASSWORD, tls.certificate()))
                .contains("CertificateException");
    }

    @Test
    void wrongPasswordIsNamedButNeverShown() {
        TlsRedis node = launch(PASSWORD);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.list = new CopyOnWriteArrayList<>();
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        log.start();
        root.addAppender(log);
        String refusal = refusal("rediss://:hunter2@" + node.address(), "", tls.certificate());
        root.detachAppender(log);

        assertThat(refusal).contains("WRONGPASS").doesNotContain("hunter2");
        assertThat(List.copyOf(log.list))
                .filteredOn(event -> event.getLevel().isGreaterOrEqual(ch.qos.logback.classic.Level.INFO))
                .extracting(ILoggingEvent::getFormattedMessage)
                .anyMatch(line -> line.contains("WRONGPASS"))
                .noneMatch(line -> line.contains("hunter2"));
    }

    @ParameterizedTest
    @EnumSource
    @Execution(CONCURRENT)
    void followsASentinelFailover(RedisFault fault) {
        TlsRedis primary = launch(PASSWORD, "repl-diskless-sync-delay 0");
        TlsRedis replica = launch(PASSWORD, "replicaof 127.0.0.1 " + primary.tlsPort());
        awaitInfo(replica, "master_link_status:up");
        TlsRedis sentinel = launch(
                SENTINEL_PASSWORD,
                "sentinel monitor charts 127.0.0.1 " + primary.tlsPort() + " 1",
                "sentinel auth-pass charts \"" + PASSWORD + "\"",
                "sentinel down-after-milliseconds charts 1500",
                "sentinel failover-timeout charts 5000");
        awaitTrue(() ->
                sentinel.server().command("SENTINEL", "REPLICAS", "charts").contains("master-link-status\nok"));

        try (RedisListStore store =
                open("rediss-sentinel://" + sentinel.address() + "#charts", PASSWORD, tls.certificate())) {
            awaitWritten(store, lists(5));
            fault.action.accept(primary.server());
            awaitWritten(store, lists(10));
        }
        assertThat(replica.server().command("ROLE")).startsWith("master");
    }

    @ParameterizedTest
    @EnumSource
    @Execution(CONCURRENT)
    void followsAClusterFailover(RedisFault fault) {
        int busPort = Ports.free();
        List<TlsRedis> nodes = Stream.of(busPort, Ports.free(), Ports.free(), Ports.free())
                .map(bus -> launch(
                        PASSWORD,
                        "cluster-enabled yes",
                        "tls-cluster yes",
                        "cluster-port " + bus,
                        "cluster-node-timeout 1500",
                        "cluster-replica-validity-factor 0",
                        "repl-diskless-sync-delay 0"))
                .toList();
        TlsRedis primary = nodes.get(0);
        TlsRedis replica = nodes.get(3);
        formCluster(nodes, busPort);

        String url = "rediss-cluster://:" + ENCODED_PASSWORD + "@" + primary.address();
        try (RedisListStore store = open(url, "", tls.certificate())) {
            awaitWritten(store, lists(5));
            assertThat(nodes.subList(0, 3))
                    .noneMatch(node -> node.server().command("DBSIZE").equals("0"));
            fault.action.accept(primary.server());
            awaitWritten(store, lists(10));
        }
        assertThat(replica.server().command("ROLE")).startsWith("master");
    }

    /** Three primaries, and a replica of the first. */
    private static void formCluster(List<TlsRedis> nodes, int firstBusPort) {
        TlsRedis first = nodes.get(0);
        int[] slots = {0, 5461, 10_923, 16_384};
        for (int i = 0; i < 3; i++) {
            RedisServer server = nodes.get(i).server();
            server.command("CLUSTER", "SET-CONFIG-EPOCH", "" + (i + 1));
            server.command("CLUSTER", "ADDSLOTSRANGE", "" + slots[i], "" + (slots[i + 1] - 1));
        }
        for (TlsRedis node : nodes.subList(1, 4)) {
            node.server().command("CLUSTER", "MEET", "127.0.0.1", "" + first.tlsPort(), "" + firstBusPort);
        }
        String firstId = first.server().command("CLUSTER", "MYID");
        awaitTrue(() ->
                nodes.get(3).server().command("CLUSTER", "REPLICATE", firstId).equals("OK"));
        awaitInfo(nodes.get(3), "master_link_status:up");
        for (TlsRedis node : nodes) {
            awaitTrue(() -> node.server().command("CLUSTER", "INFO").contains("cluster_state:ok")
                    && node.server().command("CLUSTER", "NODES").contains("slave " + firstId));
        }
    }

    private TlsRedis launch(String password, String... configuration) {
        int tlsPort = Ports.free();
        List<String> lines = new ArrayList<>(List.of(
                "tls-port " + tlsPort,
                "tls-cert-file \"" + tls.certificate() + "\"",
                "tls-key-file \"" + tls.key() + "\"",
                "tls-ca-cert-file \"" + tls.certificate() + "\"",
                "tls-auth-clients no",
                "tls-replication yes",
                "masterauth \"" + password + "\""));
        lines.addAll(List.of(configuration));
        RedisServer server = RedisServer.launchLocal(password, lines);
        servers.add(server);
        return new TlsRedis(server, tlsPort);
    }

    private static RedisListStore open(String url, String password, Path caFile) {
        return open(url, password, caFile, Duration.ofSeconds(1));
    }

    private static RedisListStore open(String url, String password, Path caFile, Duration timeout) {
        return new RedisListStore(
                "podium", new RedisSettings(url, password, SENTINEL_PASSWORD, caFile, timeout, Duration.ofDays(1)));
    }

    /** The stack trace of a read that must fail. */
    private static String refusal(String url, String password, Path caFile) {
        try (RedisListStore store = open(url, password, caFile, Duration.ofSeconds(30))) {
            StringWriter trace = new StringWriter();
            catchThrowable(store.get(KEY)::join).printStackTrace(new PrintWriter(trace));
            return trace.toString();
        }
    }

    /** Enough lists to reach every shard. */
    private static List<TopKList> lists(long toSeconds) {
        return EVERY_KEY.stream().limit(30).map(key -> list(key, toSeconds, 2)).toList();
    }

    private static void awaitInfo(TlsRedis node, String line) {
        awaitTrue(() -> node.server().command("INFO", "replication").contains(line));
    }

    private static void awaitTrue(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(90)).ignoreExceptions().until(condition);
    }
}
