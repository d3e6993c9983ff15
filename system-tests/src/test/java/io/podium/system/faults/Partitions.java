package io.podium.system.faults;

import java.time.Instant;
import java.util.List;

/** Faults of the network. No process is restarted to get over one. */
final class Partitions {
    private Partitions() {}

    /** It can still reach Redis, and still answers the API, while the other counter takes its tasks. */
    static void counterFromKafka(Trial trial) {
        Host victim = trial.site.hostOf(trial.pick(trial.site.counters));
        cut(trial, victim, addresses(trial.site.brokers.hosts()));
        trial.measureLists("lists move on the other counter");
        trial.awaitLists();
        reconnect(trial, victim);
    }

    /** It goes on counting, and the lists that it merges stand still. */
    static void counterFromRedis(Trial trial) throws InterruptedException {
        Host victim = trial.site.hostOf(trial.pick(trial.site.counters));
        cut(trial, victim, List.of(trial.site.hosts.redisAddress()));
        Thread.sleep(trial.site.profile.outage().toMillis());
        reconnect(trial, victim);
    }

    /** Clients still reach it, and it believes that it still leads its partitions. */
    static void brokerFromPeers(Trial trial) throws InterruptedException {
        List<Host> brokers = trial.site.brokers.hosts();
        Host victim = trial.pick(brokers);
        Instant start = Instant.now();
        cut(
                trial,
                victim,
                addresses(brokers.stream().filter(host -> !host.equals(victim)).toList()));
        Thread.sleep(trial.site.profile.outage().toMillis());
        FaultLog.note("  lists moved during the cut: " + trial.listsHavePassed(start.plusSeconds(10)));
        reconnect(trial, victim);
    }

    private static List<String> addresses(List<Host> hosts) {
        return hosts.stream().map(Host::address).toList();
    }

    private static void cut(Trial trial, Host victim, List<String> others) {
        Host.Direction direction = trial.pick(List.of(Host.Direction.values()));
        FaultLog.note("  " + victim.address() + " loses packets: " + direction);
        victim.cutFrom(others, direction);
    }

    private static void reconnect(Trial trial, Host victim) {
        victim.reconnect();
        trial.measureLists("lists move after the cut");
    }
}
