package io.podium.platform.kafka;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.SessionKey;
import io.podium.core.Window;
import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import io.podium.platform.NamespaceSettings;
import io.podium.platform.StartupException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.record.TimestampType;
import org.springframework.core.NestedExceptionUtils;

/**
 * A namespace whose topics exist and agree with this process's settings.
 *
 * @param replicationFactor for topics that are created later, such as changelogs
 */
public record Namespace(
        Topics topics, Partitioner partitioner, KafkaSettings kafka, short replicationFactor, SessionKey sessionKey) {
    private static final Map<String, String> COMPACTED =
            Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
    private static final Map<String, String> NOT_COMPACTED =
            Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
    private static final Map<String, String> LOG_TIME =
            Map.of(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, TimestampType.LOG_APPEND_TIME.name);
    /** A merger that misses partial lists asks for them again, so they need not be kept long. */
    private static final Map<String, String> SHORT_LIVED = Map.of(
            TopicConfig.RETENTION_MS_CONFIG, "600000", TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(64 << 20));

    /**
     * Small segments, because only closed ones are compacted, and a restore reads whatever is not. The longest lag bounds how long an erased video stays.
     */
    private static final Map<String, String> CHANGELOG = Map.of(
            TopicConfig.SEGMENT_BYTES_CONFIG,
            Integer.toString(128 << 20),
            TopicConfig.SEGMENT_MS_CONFIG,
            Long.toString(Duration.ofHours(6).toMillis()),
            TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
            Long.toString(Duration.ofDays(7).toMillis()),
            TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
            Long.toString(Duration.ofMinutes(10).toMillis()));

    /** Creates what is missing and checks the rest. Throws a {@link StartupException} if the process must not go on. */
    public static Namespace open(NamespaceSettings settings, KafkaSettings kafka) {
        Topics topics = settings.topics();
        return administer(kafka, topics.counterGroup(), admin -> {
            // The layout comes first, so that a process with the wrong settings creates nothing.
            admin.ensure(topics.meta(), 1, COMPACTED, Map.of());
            short replicas = admin.replicasLike(topics.meta());
            Namespace claimed = new Namespace(topics, settings.partitioner(), kafka, replicas, SessionKey.NONE);
            Namespace namespace = LayoutRecord.claimOrCheck(claimed, settings.partitions() == null);
            InstallationClaim.claimOrCheck(namespace);
            namespace.prepare(admin);
            return namespace;
        });
    }

    /** Does the same for a further topic with one partition, whose records stay until the group has read them. */
    public static void ensureTopic(String topic, String group, KafkaSettings kafka) {
        administer(kafka, group, admin -> {
            admin.ensureTrimmed(topic, 1, Map.of());
            return topic;
        });
    }

    /** Creates these stores' changelogs. Kafka Streams would, but gives up if the cluster refuses one of their settings. */
    public void ensureChangelogs(List<String> stores) {
        administer(kafka, topics.counterGroup(), admin -> {
            for (String store : stores) {
                String topic = topics.counterGroup() + "-" + store + "-changelog";
                admin.ensure(topic, partitioner.partitions(), COMPACTED, CHANGELOG);
            }
            return stores;
        });
    }

    /** Starts deleting the old records that the counters have read. */
    public Trimmer startTrimming(MeterRegistry meters, Clock clock) {
        return Trimmer.start(kafka, topics.counterGroup(), List.of(topics.views(), topics.deltas()), meters, clock);
    }

    private interface Administration<T> {
        T apply(TopicAdmin admin) throws ExecutionException, InterruptedException;
    }

    private static <T> T administer(KafkaSettings kafka, String group, Administration<T> work) {
        int timeoutMillis = (int) kafka.startupTimeout().toMillis();
        Map<String, Object> properties = kafka.clientProperties();
        properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, timeoutMillis);
        properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, timeoutMillis);
        try (Admin admin = Admin.create(properties)) {
            return work.apply(new TopicAdmin(admin, kafka, group));
        } catch (ExecutionException e) {
            throw explain(kafka, e.getCause() == null ? e : e.getCause());
        } catch (KafkaException e) {
            throw explain(kafka, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartupException("Interrupted while waiting for Kafka.", e);
        }
    }

    /** With three replicas or more, a write needs all but one, so one broker can fail and nothing is lost. */
    public static int minInSyncReplicas(int replicationFactor) {
        return Math.max(1, replicationFactor - 1);
    }

    private void prepare(TopicAdmin admin) throws ExecutionException, InterruptedException {
        Map<String, String> retained = Map.of(
                TopicConfig.RETENTION_MS_CONFIG, Long.toString(kafka.retention().toMillis()));
        admin.ensureTrimmed(topics.views(), partitioner.partitions(), LOG_TIME);
        admin.ensureTrimmed(topics.deltas(), partitioner.partitions(), NOT_COMPACTED);
        admin.ensure(topics.deadLetters(), 1, Map.of(), retained);
        admin.ensure(topics.served(), 1, Map.of(), retained);
        admin.ensure(topics.partials(), Window.MERGES, Map.of(), SHORT_LIVED);
        // Every service checks the changelogs, so that a wrong one stops a rollout at its first pod.
        for (String topic : admin.topics()) {
            if (topic.startsWith(topics.counterGroup() + "-") && topic.endsWith("-changelog")) {
                admin.check(topic, COMPACTED);
            }
        }
    }

    private static StartupException explain(KafkaSettings kafka, Throwable failure) {
        String where = "Kafka at " + kafka.bootstrapServers();
        String message;
        if (failure instanceof TimeoutException) {
            message = where + " did not answer in " + kafka.startupTimeout().toSeconds()
                    + " s. Check podium.kafka.bootstrap-servers, and the TLS settings in podium.kafka.config-file.";
        } else if (failure instanceof AuthenticationException) {
            message = where + " refused the credentials. Check podium.kafka.config-file.";
        } else if (failure instanceof AuthorizationException) {
            message = where + " denied access (" + failure.getMessage()
                    + "). Grant it on the namespace's prefix, or create the topics beforehand.";
        } else {
            message = "Cannot use " + where + ": "
                    + NestedExceptionUtils.getMostSpecificCause(failure).getMessage()
                    + ". Check the podium.kafka settings.";
        }
        return new StartupException(message, failure);
    }
}
