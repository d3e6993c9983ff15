package io.podium.system.faults;

/** Everything that a schedule can do to a site. Each fault undoes itself before it returns. */
enum Fault {
    COUNTER_KILLED_MID_BATCH(CounterFaults::killMidBatch),
    COUNTER_KILLED_MID_EXPIRY(CounterFaults::killMidExpiry),
    COUNTER_KILLED_MID_REFILL(CounterFaults::killMidRefill),
    COUNTER_KILLED_MID_PUBLISH(CounterFaults::killMidPublish),
    COUNTER_FROZEN(CounterFaults::freeze),
    COUNTER_STATE_DELETED(CounterFaults::deleteState),
    COUNTER_BACK_ON_AN_OLD_VOLUME(OldVolume::bringBack),
    COUNTER_ADDED_AND_REMOVED(CounterFaults::addAndRemove),
    COUNTERS_RESTARTED_IN_TURN(CounterFaults::restartInTurn),
    INGEST_KILLED(ServerFaults::killIngest),
    BROKER_KILLED(ServerFaults::killBroker),
    ALL_BROKERS_DOWN(ServerFaults::killAllBrokers),
    REDIS_STOPPED(ServerFaults::stopRedis),
    REDIS_FROZEN(ServerFaults::freezeRedis),
    REDIS_EMPTIED(ServerFaults::emptyRedis),
    REDIS_PRIMARY_KILLED(ServerFaults::killRedisPrimary),
    COUNTER_CUT_FROM_KAFKA(Partitions::counterFromKafka),
    COUNTER_CUT_FROM_REDIS(Partitions::counterFromRedis),
    BROKER_CUT_FROM_PEERS(Partitions::brokerFromPeers),
    BAD_RECORDS(BadRecords::write),
    BAD_CLIENTS(BadClients::connect),
    OVERLOAD(Overload::apply);

    private interface Injection {
        void into(Trial trial) throws Exception;
    }

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Injection injection;

    Fault(Injection injection) {
        this.injection = injection;
    }

    boolean cutsTheNetwork() {
        return name().contains("_CUT_");
    }

    void inject(Trial trial) throws Exception {
        injection.into(trial);
    }
}
