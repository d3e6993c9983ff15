package io.podium.platform.kafka;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import io.podium.platform.StartupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates topics, and checks those that an operator or another process created. */
final class TopicAdmin {
    private static final Logger LOG = LoggerFactory.getLogger(TopicAdmin.class);
    private static final int PREFERRED_REPLICAS = 3;
    private static final long RETRY_MILLIS = 20;

    /** The settings without which counts would be wrong or lost, or a disk would fill. */
    private static final Set<String> ESSENTIAL =
            Set.of(CLEANUP_POLICY_CONFIG, MESSAGE_TIMESTAMP_TYPE_CONFIG, RETENTION_MS_CONFIG, RETENTION_BYTES_CONFIG);

    /** Not their subclasses, which include a missing right and too few brokers. */
    private static final Set<Class<?>> REFUSALS =
            Set.of(PolicyViolationException.class, InvalidConfigurationException.class, InvalidRequestException.class);

    private final Admin admin;
    private final KafkaSettings kafka;
    private final String group;
    private boolean hasItsBrokers;

    /** The group is any that this process may use. */
    TopicAdmin(Admin admin, KafkaSettings kafka, String group) {
        this.admin = admin;
        this.kafka = kafka;
        this.group = group;
    }

    Set<String> topics() throws ExecutionException, InterruptedException {
        return admin.listTopics().names().get();
    }

    /**
     * Looks before it creates, so that a process without the right to create topics can use existing ones.
     *
     * @param required settings without which the topic is refused
     * @param preferred further settings for a new topic
     */
    void ensure(String topic, int partitions, Map<String, String> required, Map<String, String> preferred)
            throws ExecutionException, InterruptedException {
        if (ifKnown(() -> describe(topic)).isEmpty()) {
            create(topic, partitions, required, preferred);
        }
        int found = onceKnown(() -> describe(topic)).partitions().size();
        if (found != partitions) {
            throw new StartupException("Topic " + topic + " has " + found + " partitions, but this namespace needs "
                    + partitions + ". Recreate the topic with that many, or start a new podium.namespace.");
        }
        check(topic, required);
    }

    /** Refuses a topic that lacks a required setting, and forbids it to elect a leader that lacks records. */
    void check(String topic, Map<String, String> required) throws ExecutionException, InterruptedException {
        Config config = onceKnown(() -> config(admin, topic));
        required.forEach((name, value) -> {
            if (!value.equals(config.get(name).value())) {
                throw new StartupException("Topic " + topic + " has " + name + "="
                        + config.get(name).value() + ", with which counts would be wrong or lost. Set it to " + value
                        + " with kafka-configs.");
            }
        });
        ConfigEntry unclean = config.get(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG);
        if (unclean != null && !(isOwn(unclean) && "false".equals(unclean.value()))) {
            boolean pinned = set(topic, unclean.name(), "false");
            if (!pinned && "true".equals(unclean.value())) {
                LOG.warn(
                        "Topic {} can lose acknowledged records when a broker fails. Set {}=false on it with"
                                + " kafka-configs, or grant Podium AlterConfigs.",
                        topic,
                        unclean.name());
            }
        }
    }

    /**
     * Like {@link #ensure}, for a topic whose records must stay until they have been read; see {@link Trimmer}. An
     * existing topic is taken over only if its settings are just those with which release 0.1.0 made it, since any other
     * is an operator's choice.
     */
    void ensureTrimmed(String topic, int partitions, Map<String, String> required)
            throws ExecutionException, InterruptedException {
        ensure(topic, partitions, required, Trimmer.TOPIC_CONFIG);
        Config config = onceKnown(() -> config(admin, topic));
        Set<String> chosen = config.entries().stream()
                .filter(TopicAdmin::isOwn)
                .map(ConfigEntry::name)
                .filter(name -> !required.containsKey(name) && !name.equals(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG))
                .collect(Collectors.toSet());
        boolean isPodiums = chosen.equals(Set.of(RETENTION_MS_CONFIG, MIN_IN_SYNC_REPLICAS_CONFIG))
                && Long.parseLong(config.get(RETENTION_MS_CONFIG).value())
                        == kafka.retention().toMillis();
        Set<AclOperation> rights = onceKnown(() -> describe(topic)).authorizedOperations();
        boolean mayTrim = rights == null || rights.contains(AclOperation.DELETE);
        if (isPodiums && !(mayTrim && set(topic, RETENTION_MS_CONFIG, Trimmer.RETENTION_MARK))) {
            LOG.warn(
                    "Kafka deletes old records of {} even if they have not been counted. Grant Podium AlterConfigs and"
                            + " Delete on it, and it keeps them until they are.",
                    topic);
        } else if (Trimmer.isMarked(config) && !mayTrim) {
            LOG.warn("Topic {} will grow without limit. Grant Podium Delete on it, so that it can trim it.", topic);
        }
    }

    /** For topics that are created later. An existing topic remembers the brokers that are down now. */
    short replicasLike(String topic) throws ExecutionException, InterruptedException {
        if (kafka.replicationFactor() != null) {
            return kafka.replicationFactor();
        }
        int existing =
                onceKnown(() -> describe(topic)).partitions().get(0).replicas().size();
        int live = admin.describeCluster().nodes().get().size();
        return (short) Math.min(PREFERRED_REPLICAS, Math.max(existing, live));
    }

    /** The controller knows every broker that has ever joined, so it is offered the most replicas first. */
    private void create(String topic, int partitions, Map<String, String> required, Map<String, String> preferred)
            throws ExecutionException, InterruptedException {
        Short chosen = kafka.replicationFactor();
        if (chosen == null && !hasItsBrokers) {
            awaitBrokers(topic);
            hasItsBrokers = true;
        }
        Map<String, String> wanted = new HashMap<>(preferred);
        wanted.putAll(required);
        wanted.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
        for (int replicas = chosen != null ? chosen : PREFERRED_REPLICAS; ; replicas--) {
            wanted.put(MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(Namespace.minInSyncReplicas(replicas)));
            try {
                createWithWhatIsAllowed(new NewTopic(topic, partitions, (short) replicas), wanted);
                return;
            } catch (ExecutionException e) {
                if (e.getCause() instanceof TopicExistsException) {
                    return;
                }
                if (!(e.getCause() instanceof InvalidReplicationFactorException) || chosen != null || replicas == 1) {
                    throw e;
                }
            }
        }
    }

    /**
     * Hosted clusters keep some settings to themselves, and refuse the whole topic for one of them, each in its own
     * words. So a refused topic is made with the essential settings, and the others are then offered one at a time.
     */
    private void createWithWhatIsAllowed(NewTopic topic, Map<String, String> wanted)
            throws ExecutionException, InterruptedException {
        try {
            admin.createTopics(List.of(topic.configs(wanted))).all().get();
            return;
        } catch (ExecutionException e) {
            if (e.getCause() == null || !REFUSALS.contains(e.getCause().getClass())) {
                throw e;
            }
        }
        Map<String, String> essential = new HashMap<>(wanted);
        essential.keySet().retainAll(ESSENTIAL);
        admin.createTopics(List.of(topic.configs(essential))).all().get();
        Config given = onceKnown(() -> config(admin, topic.name()));
        for (String name : new TreeSet<>(wanted.keySet())) {
            String value = requireNonNull(wanted.get(name));
            if (ESSENTIAL.contains(name) || set(topic.name(), name, value)) {
                continue;
            }
            ConfigEntry kept = given.get(name);
            if (name.equals(MIN_IN_SYNC_REPLICAS_CONFIG)
                    && kept != null
                    && Integer.parseInt(kept.value()) < Integer.parseInt(value)) {
                LOG.warn(
                        "Topic {} can lose acknowledged records when a broker fails: the cluster keeps {} at {}, and"
                                + " refuses {}.",
                        topic.name(),
                        name,
                        kept.value(),
                        value);
            } else {
                LOG.info("The cluster keeps its own {} for topic {}", name, topic.name());
            }
        }
    }

    /**
     * A cluster that starts for the first time cannot list the brokers that are still to come. But it answers for no
     * group until it has enough of them for its own offsets topic, and asking takes no right on the cluster. A
     * consumer asks, because the admin client would retry thousands of times a second.
     */
    private void awaitBrokers(String topic) {
        Map<String, Object> config = kafka.clientProperties();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.committed(Set.of(new TopicPartition(topic, 0)), kafka.startupTimeout());
        } catch (TimeoutException e) {
            throw new StartupException(
                    "Kafka at " + kafka.bootstrapServers() + " answers, but cannot keep a group's offsets yet."
                            + " Start as many brokers as its offsets.topic.replication.factor asks for.",
                    e);
        }
    }

    /** False if the brokers refuse, as they do without the right, or where the provider has fixed the setting. */
    private boolean set(String topic, String name, String value) throws InterruptedException {
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
        try {
            admin.incrementalAlterConfigs(Map.of(resource(topic), List.of(change)))
                    .all()
                    .get();
            return true;
        } catch (ExecutionException e) {
            LOG.debug("Cannot set {} on {}", name, topic, e);
            return false;
        }
    }

    private static boolean isOwn(ConfigEntry setting) {
        return setting.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
    }

    private KafkaFuture<TopicDescription> describe(String topic) {
        return requireNonNull(
                admin.describeTopics(List.of(topic), new DescribeTopicsOptions().includeAuthorizedOperations(true))
                        .topicNameValues()
                        .get(topic));
    }

    static KafkaFuture<Config> config(Admin admin, String topic) {
        return requireNonNull(
                admin.describeConfigs(List.of(resource(topic))).values().get(resource(topic)));
    }

    private static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }

    /** Brokers hear of a new topic a moment after the controller has created it. */
    private <T> T onceKnown(Supplier<KafkaFuture<T>> request) throws ExecutionException, InterruptedException {
        for (long waited = 0; waited < kafka.startupTimeout().toMillis(); waited += RETRY_MILLIS) {
            Optional<T> answer = ifKnown(request);
            if (answer.isPresent()) {
                return answer.get();
            }
            Thread.sleep(RETRY_MILLIS);
        }
        throw new TimeoutException("A new topic did not reach the brokers");
    }

    private static <T> Optional<T> ifKnown(Supplier<KafkaFuture<T>> request)
            throws ExecutionException, InterruptedException {
        try {
            return Optional.of(request.get().get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
