package io.podium.system.faults;

import java.time.Duration;
import java.util.Map;

/**
 * The timings of a run.
 *
 * @param outage how long a server that has to be away stays away
 * @param timed whether an overrun of a time bound is a violation; on a shared machine it is only reported
 */
record FaultTimings(
        Duration epoch,
        Duration sessionTimeout,
        Duration outage,
        Map<String, String> brokerSettings,
        boolean redisCluster,
        boolean timed) {

    static final FaultTimings QUICK = new FaultTimings(
            Duration.ofSeconds(1),
            Duration.ofSeconds(6),
            Duration.ofSeconds(2),
            Map.of(
                    "broker.heartbeat.interval.ms", "500",
                    "broker.session.timeout.ms", "5000",
                    "group.initial.rebalance.delay.ms", "0",
                    "transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000"),
            false,
            false);

    /** Podium's and Kafka's default timings. */
    static final FaultTimings DEFAULTS = new FaultTimings(
            Duration.ofSeconds(1), Duration.ofSeconds(15), Duration.ofMinutes(1), Map.of(), true, true);

    /** The same with shorter outages and no bounds, for a machine that has other work. */
    static final FaultTimings UNTIMED =
            new FaultTimings(DEFAULTS.epoch, DEFAULTS.sessionTimeout, Duration.ofSeconds(30), Map.of(), true, false);
}
