package io.podium.platform.kafka;

import io.podium.platform.StartupException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates topics, and checks those that an operator or another process created. */
record TopicAdmin(Admin admin, short replicas, Duration timeout) {
    private static final long RETRY_MILLIS = 20;

    /** Looks before it creates, so that a process without the right to create topics can use existing ones. */
    void ensure(String topic, int partitions, Map<String, String> config)
            throws ExecutionException, InterruptedException {
        Supplier<KafkaFuture<Map<String, TopicDescription>>> describe =
                () -> admin.describeTopics(List.of(topic)).allTopicNames();
        if (ifKnown(describe).isEmpty()) {
            create(topic, partitions, config);
        }
        int found = Objects.requireNonNull(onceKnown(describe).get(topic))
                .partitions()
                .size();
        if (found != partitions) {
            throw new StartupException("Topic " + topic + " has " + found + " partitions, but this namespace needs "
                    + partitions + ". Recreate the topic with that many, or start a new podium.namespace.");
        }
    }

    void require(String topic, String name, String value) throws ExecutionException, InterruptedException {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Config config = Objects.requireNonNull(
                onceKnown(() -> admin.describeConfigs(List.of(resource)).all()).get(resource));
        if (!value.equals(config.get(name).value())) {
            throw new StartupException("Topic " + topic + " has " + name + "="
                    + config.get(name).value() + ". Set it to " + value + " with kafka-configs.");
        }
    }

    private void create(String topic, int partitions, Map<String, String> config)
            throws ExecutionException, InterruptedException {
        Map<String, String> full = new HashMap<>(config);
        full.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(Namespace.minInSyncReplicas(replicas)));
        try {
            admin.createTopics(List.of(new NewTopic(topic, partitions, replicas).configs(full)))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    /** Brokers hear of a new topic a moment after the controller has created it. */
    private <T> T onceKnown(Supplier<KafkaFuture<T>> request) throws ExecutionException, InterruptedException {
        for (long waited = 0; waited < timeout.toMillis(); waited += RETRY_MILLIS) {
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
