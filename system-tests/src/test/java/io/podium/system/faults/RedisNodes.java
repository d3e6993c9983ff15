package io.podium.system.faults;

import static io.podium.system.kit.Patience.await;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.platform.lists.RedisListStore;
import io.podium.platform.lists.RedisSettings;
import io.podium.system.kit.Deployment;
import io.podium.testing.Ports;
import io.podium.testing.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;

/** One Redis, or a cluster of three primaries in which the first has a replica. It asks for a password. */
final class RedisNodes implements AutoCloseable {
    static final String PASSWORD = "redis-password-of-the-harness";
    private static final int PRIMARIES = 3;
    private static final int SLOTS = 16_384;

    private final List<RedisServer> servers = new ArrayList<>();
    private final String url;
    private final RedisListStore store;

    private final String address;

    RedisNodes(boolean cluster, String address) {
        this.address = address;
        if (cluster) {
            formCluster();
        } else {
            servers.add(RedisServer.launchLocal(PASSWORD, List.of(bind())));
        }
        url = "%s://:%s@%s:%d"
                .formatted(
                        cluster ? "redis-cluster" : "redis",
                        PASSWORD,
                        address,
                        servers.get(0).port());
        store = new RedisListStore(
                Deployment.TOPICS.namespace(),
                new RedisSettings(url, "", "", null, Duration.ofSeconds(2), Duration.ofDays(1)));
    }

    /** The harness gives its own commands on loopback. */
    private String bind() {
        return "bind " + Hosts.LOOPBACK + (address.equals(Hosts.LOOPBACK) ? "" : " " + address);
    }

    private void formCluster() {
        int firstBus = Ports.free();
        for (int node = 0; node <= PRIMARIES; node++) {
            String settings = """
                    cluster-enabled yes
                    cluster-port %d
                    cluster-node-timeout 5000
                    repl-diskless-sync-delay 0
                    cluster-announce-ip %s
                    masterauth %s
                    %s""".formatted(node == 0 ? firstBus : Ports.free(), address, PASSWORD, bind());
            RedisServer server =
                    RedisServer.launchLocal(PASSWORD, settings.lines().toList());
            servers.add(server);
            if (node < PRIMARIES) {
                int end = SLOTS * (node + 1) / PRIMARIES;
                server.command("CLUSTER", "ADDSLOTSRANGE", "" + SLOTS * node / PRIMARIES, "" + (end - 1));
            }
            server.command("CLUSTER", "MEET", address, "" + servers.get(0).port(), "" + firstBus);
        }
        String first = servers.get(0).command("CLUSTER", "MYID");
        await("a replica")
                .ignoreExceptions()
                .until(() -> servers.get(PRIMARIES).command("CLUSTER", "REPLICATE", first), "OK"::equals);
    }

    /** The primary that has a replica, once every node knows of that replica and it is in step. */
    RedisServer replicatedPrimary() {
        boolean swapped = isPrimary(servers.get(PRIMARIES));
        RedisServer replica = servers.get(swapped ? 0 : PRIMARIES);
        await("the replica to be in step")
                .until(() -> replica.command("INFO", "replication").contains("master_link_status:up")
                        && servers.stream()
                                .allMatch(
                                        node -> node.command("CLUSTER", "NODES").contains("slave ")));
        return servers.get(swapped ? PRIMARIES : 0);
    }

    void empty() {
        servers.stream().filter(RedisNodes::isPrimary).forEach(RedisServer::flush);
    }

    private static boolean isPrimary(RedisServer server) {
        return server.command("ROLE").startsWith("master");
    }

    /** Whether it holds every list of every country, the empty ones too. */
    boolean isFull() {
        try {
            return Country.all().stream()
                    .flatMap(country -> Window.EVERY.stream().map(window -> new ListKey(window, country)))
                    .allMatch(key -> store.get(key).join().isPresent());
        } catch (CompletionException away) {
            return false;
        }
    }

    List<RedisServer> servers() {
        return servers;
    }

    String url() {
        return url;
    }

    RedisListStore store() {
        return store;
    }

    @Override
    public void close() {
        store.close();
        servers.forEach(RedisServer::close);
    }
}
